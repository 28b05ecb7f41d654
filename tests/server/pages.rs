//! Pages, and the links in messages.

use axum::{Router, http::HeaderMap, routing::post};
use serde_json::{Value, json};

use crate::running::*;

/// Makes an account on a page that offers one, and returns its cookie.
pub(crate) async fn sign_up(server: &Server, path: &str, fields: &[(&str, &str)]) -> String {
    let response = server
        .post(path)
        .form(&[fields, &[("login", path), ("password", "a long password")]].concat())
        .send()
        .await
        .unwrap();
    let cookie = response.headers().get("set-cookie").cloned();
    let cookie = cookie.unwrap_or_else(|| panic!("{response:?}")).to_str().unwrap().to_owned();
    holds(&cookie, &["HttpOnly", "SameSite"]);
    cookie.split(';').next().unwrap().to_owned()
}

pub(crate) async fn page(server: &Server, cookie: &str, path: &str) -> String {
    server.get(path).header("Cookie", cookie).send().await.unwrap().text().await.unwrap()
}

/// The token that this person's forms carry.
pub(crate) async fn csrf(server: &Server, cookie: &str) -> String {
    page(server, cookie, "/account")
        .await
        .split("name=\"csrf\" value=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .to_owned()
}

#[tokio::test]
async fn the_first_home_needs_the_printed_link_which_works_once() {
    let mut server = Server::serve(&[]);
    let code = server.next_line().rsplit('=').next().unwrap().to_owned();
    assert_eq!(server.get("/start?code=guess").send().await.unwrap().status(), 403);
    let refused = [
        ("code", &*code),
        ("resident", "Rose"),
        ("time_zone", "Mars"),
        ("login", "/start"),
        ("password", "another password"),
    ];
    assert_eq!(server.post("/start").form(&refused).send().await.unwrap().status(), 400);
    let fields = [("code", &*code), ("resident", "<b>Rose</b>"), ("set_up_by", "Anna"), ("time_zone", "Europe/London")];
    let cookie = sign_up(&server, "/start", &fields).await;
    let account = page(&server, &cookie, "/account").await;
    assert!(account.contains("Rose") && !account.contains("<b>"));
    assert_eq!(server.get(&format!("/start?code={code}")).send().await.unwrap().status(), 403);
}

#[tokio::test]
async fn she_takes_charge_downloads_everything_and_erases_it_at_once() {
    let server = Server::demo();
    let code = server.command(&["home", "invite", "Margaret"]).unwrap();
    let cookie = sign_up(&server, "/join", &[("code", code.lines().next().unwrap())]).await;
    let home = format!("/homes/{}", server.ready["homes"][0]["id"].as_str().unwrap());
    let export: Value = serde_json::from_str(&page(&server, &cookie, &format!("{home}/export")).await).unwrap();
    assert!(export["signals"].as_array().unwrap().len() > 100);

    let token = csrf(&server, &cookie).await;
    let erase_with = |token| server.post(&format!("{home}/erase")).header("Cookie", &cookie).form(&[("csrf", token)]);
    let erase = || erase_with(&*token);
    assert_eq!(erase_with("guess").send().await.unwrap().status(), 403);
    assert_eq!(erase().header("Origin", "https://other.example").send().await.unwrap().status(), 403);
    assert_eq!(erase().send().await.unwrap().status(), 200);
    server.advance(60).await;
    assert_eq!(server.rpc(server.token("family"), "tools/list", json!({})).await.status(), 401);
    assert_eq!(server.get("/account").header("Cookie", &cookie).send().await.unwrap().status(), 303);
}

#[tokio::test]
async fn the_server_page_is_its_operators_alone_and_doctor_knows_what_was_entered() {
    let server = Server::serve(&["--open-sign-up"]);
    let cookie = sign_up(&server, "/start", &[("resident", "Rose"), ("time_zone", "UTC")]).await;
    let token = csrf(&server, &cookie).await;
    let save = async |group, value| {
        let form = [("csrf", &*token), ("group", group), (group, value), ("action", "anyway")];
        server.post("/server").header("Cookie", &cookie).form(&form).send().await.unwrap().status()
    };
    assert_eq!(save("ntfy-url", "http://127.0.0.1:1").await, 403);
    server.command(&["set-operator", "/start"]).unwrap();
    assert_eq!([save("ntfy-url", "http://127.0.0.1:1").await, save("home-network", "").await], [200, 400]);
    assert_eq!([save("mqtt-url", "http://127.0.0.1:1").await, save("public-url", "a.example/b").await], [400, 400]);
    let doctor = porchlight(server.folder.path()).arg("doctor").output().unwrap().stdout;
    holds(&String::from_utf8(doctor).unwrap(), &["Switched on: ntfy"]);
    server.command(&["call", "add_channel", r#"{"member":"Rose","channel":{"kind":"ntfy"}}"#]).unwrap();
}

#[tokio::test]
async fn a_lost_password_is_replaced_through_the_operator() {
    let server = Server::serve(&["--open-sign-up"]);
    sign_up(&server, "/start", &[("resident", "Rose"), ("time_zone", "UTC")]).await;
    let link = server.command(&["reset-password", "/start"]).unwrap();
    server.post(link.lines().next().unwrap()).form(&[("password", "a new password")]).send().await.unwrap();
    let sign_in = async |password| {
        server.post("/sign-in").form(&[("login", "/start"), ("password", password)]).send().await.unwrap().status()
    };
    assert_eq!([sign_in("a long password").await, sign_in("a new password").await], [400, 303]);
}

#[tokio::test]
async fn a_signed_webhook_is_retried_and_its_link_acts_only_on_a_post() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (address, (sender, mut received)) =
        (listener.local_addr().unwrap().to_string(), tokio::sync::mpsc::unbounded_channel());
    let tries = std::sync::Arc::new(std::sync::atomic::AtomicU8::new(0));
    let take = async move |headers: HeaderMap, body: String| {
        sender.send((headers, body)).unwrap();
        axum::http::StatusCode::from_u16(if tries.fetch_add(1, std::sync::atomic::Ordering::SeqCst) == 0 {
            503
        } else {
            200
        })
        .unwrap()
    };
    tokio::spawn(axum::serve(listener, Router::new().route("/", post(take))).into_future());
    let server = Server::demo_with("none", "0", &["--allow-host", &address]);
    let channel =
        |address: &str| json!({ "channels": [{ "kind": "webhook", "address": format!("http://{address}/") }] });
    holds(&server.refusal("family", "set_channels", channel("unlisted.invalid")).await, &["may not call"]);
    let secret = server.call("family", "set_channels", channel(&address)).await["channels"][0]["secret"].clone();
    server.call("resident", "request_help", json!({})).await;
    server.advance(1).await;

    let ((_, first), (headers, body)) = (received.try_recv().unwrap(), received.try_recv().unwrap());
    assert_eq!(headers["x-porchlight-signature"], signature(secret.as_str().unwrap(), &body));
    let [first, letter] = [first, body].map(|body| serde_json::from_str::<Value>(&body).unwrap());
    assert_eq!((&letter["id"], &letter["kind"], &letter["simulated"]), (&first["id"], &json!("alert"), &json!(true)));
    let (link, state) = (letter["answer_url"].as_str().unwrap(), async || {
        server.call("family", "list_alerts", json!({})).await["alerts"][0]["state"].clone()
    });
    holds(&client().get(format!("{link}?reply=1")).send().await.unwrap().text().await.unwrap(), &["on it"]);
    assert_eq!(state().await, "open");
    client().post(link).form(&[("reply", "1")]).send().await.unwrap();
    assert_eq!(state().await, "acknowledged");
}
