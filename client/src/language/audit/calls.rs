//! Finds where the code asks for texts. It reads the sources, so it also sees what only a browser compiles.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

pub(super) struct Call {
    pub(super) place: String,
    pub(super) key: String,
    pub(super) arguments: BTreeSet<String>,
}

pub(super) fn in_the_client() -> Vec<Call> {
    let client = Path::new(env!("CARGO_MANIFEST_DIR"));
    let [script, page] =
        ["web/page.js", "web/index.html"].map(|file| fs::read_to_string(client.join(file)).unwrap());
    in_folder(&client.join("src")).into_iter().chain(in_script(&script)).chain(in_page(&page)).collect()
}

/// Such as `tr("page-progress", { percent })`.
fn in_script(script: &str) -> impl Iterator<Item = Call> {
    script.split("tr(\"").skip(1).map(|rest| {
        let (key, arguments) = rest.split(')').next().unwrap().split_once('"').unwrap();
        let names = arguments.split([',', ' ', '{', '}']).filter(|name| !name.is_empty());
        Call {
            place: "page.js".to_owned(),
            key: key.to_owned(),
            arguments: names.map(str::to_owned).collect(),
        }
    })
}

/// Such as `{{page-needs-script}}`.
fn in_page(page: &str) -> impl Iterator<Item = Call> {
    let keys =
        page.split("{{").filter_map(|rest| rest.split("}}").next()).filter(|name| name.starts_with("page-"));
    keys.map(|key| Call { place: "index.html".to_owned(), key: key.to_owned(), arguments: BTreeSet::new() })
}

/// Tests are left out, since a text that only they use is unused.
fn in_folder(folder: &Path) -> Vec<Call> {
    let mut calls = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().is_some_and(|name| name == "tests" || name == "language") {
            continue;
        } else if path.is_dir() {
            calls.extend(in_folder(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let code = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            let code = code.split("\n#[cfg(test)]\nmod tests {").next().unwrap();
            calls.extend(in_rust(&path.display().to_string(), code));
        }
    }
    calls
}

pub(super) fn in_rust(place: &str, code: &str) -> Vec<Call> {
    in_tokens(place, code.parse().unwrap())
}

fn in_tokens(place: &str, tokens: TokenStream) -> Vec<Call> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut calls = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        if let [.., TokenTree::Ident(name), bang] = &tokens[..index]
            && (name == "tr" || name == "message")
            && is_mark(bang, '!')
        {
            let inside: Vec<TokenTree> = group.stream().into_iter().collect();
            let parts = inside.split(|token| is_mark(token, ','));
            let mut names = parts.filter_map(|part| part.first()).map(TokenTree::to_string);
            let key = names.next().unwrap().trim_matches('"').to_owned();
            calls.push(Call { place: place.to_owned(), key, arguments: names.collect() });
        }
        calls.extend(in_tokens(place, group.stream()));
    }
    calls
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}
