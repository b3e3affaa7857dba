//! What a running server tells a programmer: its OpenAPI file, and its manual.

use std::collections::{BTreeMap, BTreeSet};

use heroboard_tests::{Answer, TestServer};
use reqwest::{Method, Url};
use serde_json::json;

#[tokio::test]
async fn answers_have_open_words_real_times_and_one_type_each() {
    let file = TestServer::start().get("/openapi.json").await.json();
    let field = |schema: &str, name: &str| &file["components"]["schemas"][schema]["properties"][name];
    for open in
        [&file["components"]["schemas"]["Reason"], field("MatchResult", "mode"), field("AppBoard", "keep")]
    {
        assert!(
            open["type"] == "string" && open["enum"].is_null() && open["x-extensible-enum"].is_array(),
            "{open}"
        );
    }
    for (schema, name) in
        [("MatchResult", "finished_at"), ("Records", "resets_at"), ("PlayerFile", "barred_until")]
    {
        assert_eq!(field(schema, name)["format"], "date-time");
    }
    let page = &file["paths"]["/boards/{id}/records"]["get"];
    assert_eq!(
        page["responses"]["200"]["content"],
        json!({ "application/json": { "schema": { "$ref": "#/components/schemas/Records" } } })
    );
    assert!(page["parameters"].as_array().unwrap().iter().all(|parameter| parameter["name"] != "format"));
}

#[tokio::test]
async fn every_link_from_the_docs_leads_to_a_page_and_a_heading_that_the_server_has() {
    let server = TestServer::start();
    let start = Url::parse(&format!("{}/docs/", server.url())).unwrap();
    let (mut pages, mut seen, mut unread) = (BTreeMap::new(), BTreeSet::new(), vec![start]);
    while let Some(url) = unread.pop() {
        if !pages.contains_key(url.path()) {
            let page =
                Answer::to(server.request(Method::GET, url.path()).header("accept", "text/html")).await;
            assert_eq!(page.status, 200, "{url}");
            pages.insert(url.path().to_owned(), page);
        }
        let page = &pages[url.path()];
        assert!(url.fragment().is_none_or(|id| page.text.contains(&format!(" id=\"{id}\""))), "{url}");
        let links = page
            .text
            .split(" href=\"")
            .skip(1)
            .filter(|_| page.header("content-type").starts_with("text/html"));
        let links = links.map(|rest| url.join(rest.split('"').next().unwrap()).unwrap());
        unread.extend(links.filter(|link| link.origin() == url.origin() && seen.insert(link.clone())));
    }
    assert!(pages["/docs/"].text.contains("<title>Heroboard API</title>"));
    for path in ["/docs/games/mines.md", "/examples/bot.py", "/examples/notifier.py", "/examples/guess.py"] {
        assert!(pages.contains_key(path), "{path}");
    }
    assert!(server.page("/docs/protocol.md").await.text.starts_with("# The WebSocket protocol"));
}
