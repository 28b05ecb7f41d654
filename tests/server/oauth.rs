//! Account linking.

use std::collections::HashMap;

use reqwest::{Response, Url};
use serde_json::{Value, json};

use crate::{pages::sign_up, running::*};

const SECRET: &str = "a-secret-of-24-characters";
const REDIRECT: &str = "https://app.example/back";
// The pair in RFC 7636, appendix B.
const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

struct Linking {
    server: Server,
    cookie: String,
}

fn changed<'a>(usual: &[(&'a str, &'a str)], changes: &[(&'a str, &'a str)]) -> HashMap<&'a str, &'a str> {
    usual.iter().chain(changes).copied().collect()
}

fn answer(response: &Response) -> HashMap<String, String> {
    let location: Url = response.headers()["location"].to_str().unwrap().parse().unwrap();
    assert!(location.as_str().starts_with(REDIRECT));
    location.query_pairs().into_owned().collect()
}

impl Linking {
    async fn new() -> Self {
        let client =
            |id| format!("{{ id = '{id}', name = 'App', secret = '{SECRET}', redirect-uris = ['{REDIRECT}'] }}");
        let server =
            Server::serve(&["--open-sign-up", "--oauth-client", &client("app"), "--oauth-client", &client("other")]);
        Self { cookie: sign_up(&server, "/start", &[("resident", "Rose"), ("time_zone", "UTC")]).await, server }
    }

    async fn consent(&self, changes: &[(&str, &str)], form: &[(&str, &str)]) -> Response {
        let resource = format!("{}/mcp", self.server.url);
        let usual = [
            ("client_id", "app"),
            ("redirect_uri", REDIRECT),
            ("response_type", "code"),
            ("state", "a&b"),
            ("code_challenge", CHALLENGE),
            ("code_challenge_method", "S256"),
            ("resource", &resource),
        ];
        let request =
            self.server.post("/oauth/authorize").query(&changed(&usual, changes)).header("Cookie", &self.cookie);
        let csrf = crate::pages::csrf(&self.server, &self.cookie).await;
        request.form(&changed(&[("decision", "allow"), ("csrf", &csrf)], form)).send().await.unwrap()
    }

    async fn code(&self) -> String {
        answer(&self.consent(&[], &[]).await).remove("code").unwrap()
    }

    async fn token(&self, usual: &[(&str, &str)], changes: &[(&str, &str)]) -> Value {
        let form = changed(&[&[("client_id", "app"), ("client_secret", SECRET)], usual].concat(), changes);
        self.server.post("/oauth/token").form(&form).send().await.unwrap().json().await.unwrap()
    }

    async fn exchange(&self, code: &str, changes: &[(&str, &str)]) -> Value {
        self.token(
            &[
                ("grant_type", "authorization_code"),
                ("code", code),
                ("code_verifier", VERIFIER),
                ("redirect_uri", REDIRECT),
            ],
            changes,
        )
        .await
    }

    async fn status(&self, tokens: &Value) -> u16 {
        let call = json!({ "name": "get_wellbeing_status" });
        self.server.rpc(tokens["access_token"].as_str().unwrap(), "tools/call", call).await.status().as_u16()
    }
}

#[tokio::test]
async fn a_link_is_made_refreshed_and_revoked() {
    let linking = Linking::new().await;
    let answer = answer(&linking.consent(&[], &[]).await);
    assert_eq!((&*answer["state"], &answer["iss"]), ("a&b", &linking.server.url));
    let first = linking.exchange(&answer["code"], &[]).await;
    let second = linking
        .token(&[("grant_type", "refresh_token"), ("refresh_token", first["refresh_token"].as_str().unwrap())], &[])
        .await;
    assert_ne!(first["refresh_token"], second["refresh_token"]);
    assert_eq!(linking.status(&second).await, 200);
    let revoke = linking
        .server
        .post("/oauth/revoke")
        .basic_auth("app", Some(SECRET))
        .form(&[("token", second["refresh_token"].as_str())]);
    assert_eq!(revoke.send().await.unwrap().status(), 200);
    assert_eq!(linking.status(&second).await, 401);
}

#[tokio::test]
async fn a_code_is_good_once_and_only_as_it_was_asked_for() {
    let linking = Linking::new().await;
    for (change, error) in [
        (("code_verifier", &*VERIFIER.replace('d', "e")), "invalid_grant"),
        (("redirect_uri", "https://app.example/other"), "invalid_grant"),
        (("client_id", "other"), "invalid_grant"),
        (("client_secret", ""), "invalid_client"),
        (("resource", "https://other.example/mcp"), "invalid_target"),
    ] {
        assert_eq!(linking.exchange(&linking.code().await, &[change]).await["error"], error, "{change:?}");
    }
    let code = linking.code().await;
    let tokens = linking.exchange(&code, &[]).await;
    assert_eq!(linking.exchange(&code, &[]).await["error"], "invalid_grant");
    assert_eq!(linking.status(&tokens).await, 401);
}

#[tokio::test]
async fn a_bad_request_gets_no_code_and_an_unknown_address_no_redirect() {
    let linking = Linking::new().await;
    for change in [("client_id", "unknown"), ("redirect_uri", "https://app.example/back/more")] {
        assert_eq!(linking.consent(&[change], &[]).await.status(), 400);
    }
    for (change, error) in [
        (("code_challenge_method", "plain"), "invalid_request"),
        (("scope", "mcp:service"), "invalid_scope"),
        (("resource", "https://other.example/mcp"), "invalid_target"),
    ] {
        assert_eq!(answer(&linking.consent(&[change], &[]).await)["error"], error);
    }
    assert_eq!(answer(&linking.consent(&[], &[("decision", "deny")]).await)["error"], "access_denied");
}

#[tokio::test]
async fn a_service_token_lists_tools_and_reaches_no_home() {
    let linking = Linking::new().await;
    let tokens = linking.token(&[("grant_type", "client_credentials"), ("scope", "mcp:service")], &[]).await;
    assert!(tokens["refresh_token"].is_null() && tokens["expires_in"].as_u64() <= Some(3600));
    assert_eq!(
        linking.server.rpc(tokens["access_token"].as_str().unwrap(), "tools/list", json!({})).await.status(),
        200
    );
    assert_eq!(linking.status(&tokens).await, 403);
    assert_eq!(
        linking.token(&[("grant_type", "client_credentials"), ("scope", "mcp:tools")], &[]).await["error"],
        "invalid_scope"
    );
}

#[tokio::test]
async fn a_read_only_link_changes_nothing() {
    let linking = Linking::new().await;
    let tokens = linking.exchange(&answer(&linking.consent(&[], &[("read_only", "on")]).await)["code"], &[]).await;
    let result =
        linking.server.call_with(tokens["access_token"].as_str().unwrap(), "pause_watch", json!({ "hours": 1 })).await;
    holds(&result.to_string(), &["cannot change"]);
}
