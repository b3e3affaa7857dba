//! Another game's server, which reports scores.

use heroboard_shared::api::Record;
use serde_json::{Value, json};

use crate::{Answer, TestApi, TestServer};

#[derive(Clone)]
pub struct TestApp {
    pub api: TestApi,
    pub name: String,
    pub key: String,
}

impl TestServer {
    /// As `admin add-app` leaves it.
    pub async fn app(&self, name: &str) -> TestApp {
        let key = heroboard_server::add_app(self.database.location(), name).await.unwrap();
        TestApp { api: TestApi::clone(self), name: name.into(), key }
    }
}

impl TestApp {
    /// `route` is a method and a path under the app's own.
    pub fn request(&self, route: &str, body: &Value) -> reqwest::RequestBuilder {
        let route = route.replacen(' ', &format!(" /apps/{}", self.name), 1);
        self.api.api(&route, None, body).bearer_auth(&self.key)
    }

    pub async fn call(&self, route: &str) -> Answer {
        Answer::to(self.request(route, &Value::Null)).await
    }

    pub async fn put_board(&self, board: &str, body: Value) -> Answer {
        Answer::to(self.request(&format!("PUT /boards/{board}"), &body)).await
    }

    /// Gives the board's id.
    pub async fn board(&self, board: &str, order: &str, keep: &str) -> String {
        self.put_board(board, json!({ "order": order, "keep": keep })).await.json()["id"]
            .as_str()
            .unwrap()
            .into()
    }

    pub async fn submit(&self, board: &str, body: Value) -> Answer {
        Answer::to(self.request(&format!("POST /boards/{board}/scores"), &body)).await
    }

    pub async fn score(&self, board: &str, name: &str, score: i64) -> Record {
        self.submit(board, score_of(name, score)).await.body()
    }
}

/// The player's id is their name in small letters.
pub fn score_of(name: &str, score: i64) -> Value {
    json!({ "player": { "id": name.to_lowercase(), "name": name }, "score": score })
}
