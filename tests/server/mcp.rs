//! The MCP endpoint.

use serde_json::{Value, json};

use crate::running::*;

#[tokio::test]
async fn each_revision_with_a_handshake_is_spoken_in_plain_json_with_no_session() {
    let server = Server::demo();
    for revision in ["2025-03-26", "2025-06-18", "2025-11-25"] {
        let hello = json!({ "protocolVersion": revision, "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } });
        let response = server.rpc(server.token("family"), "initialize", hello).await;
        assert!(
            response.headers().contains_key("content-length") && !response.headers().contains_key("mcp-session-id")
        );
        assert_eq!(response.json::<Value>().await.unwrap()["result"]["protocolVersion"], revision);
    }
}

#[tokio::test]
async fn only_the_oldest_revision_has_batches() {
    let server = Server::demo();
    let batch = json!([
        { "jsonrpc": "2.0", "method": "notifications/initialized" },
        { "jsonrpc": "2.0", "id": "a", "method": "ping" },
        { "jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": { "name": "list_alerts" } },
    ]);
    let send = |revision| {
        server
            .post("/mcp")
            .bearer_auth(server.token("family"))
            .header("MCP-Protocol-Version", revision)
            .json(&batch)
            .send()
    };
    let replies: Value = send("2025-03-26").await.unwrap().json().await.unwrap();
    assert_eq!(
        (&replies[0]["id"], &replies[1]["result"]["isError"], &replies[2]),
        (&json!("a"), &json!(false), &Value::Null)
    );
    assert_eq!(send("2025-06-18").await.unwrap().status(), 400);
}

#[tokio::test]
async fn a_401_has_a_challenge_only_where_that_is_switched_on() {
    for (flags, has_challenge) in [(&[][..], false), (&["--www-authenticate"], true)] {
        let response = Server::serve(flags).rpc("unknown", "tools/list", json!({})).await;
        assert_eq!(
            (response.status().as_u16(), response.headers().contains_key("www-authenticate")),
            (401, has_challenge)
        );
    }
}

#[tokio::test]
async fn another_site_or_name_is_refused() {
    let server = Server::demo();
    for (header, value) in [("Host", "other.example"), ("Origin", "https://other.example"), ("Origin", "null")] {
        let request = server.post("/mcp").bearer_auth(server.token("family")).header(header, value);
        assert_eq!(
            request.json(&json!({ "jsonrpc": "2.0", "id": 1, "method": "ping" })).send().await.unwrap().status(),
            403
        );
    }
}

#[tokio::test]
async fn wrong_arguments_and_roles_get_a_sentence() {
    let server = Server::demo();
    for (person, tool, arguments, words) in [
        ("resident", "pause_watch", json!({}), "I still need the hours."),
        ("resident", "pause_watch", json!({ "hours": "soon" }), "For the hours, I need a number."),
        ("resident", "pause_watch", json!({ "hours": -1 }), "from a minute to 30 days"),
        ("resident", "set_sharing", json!({ "level": "all" }), "essentials, rhythm or rooms"),
        ("resident", "set_sharing", json!({ "level": "rooms", "who": "Anna" }), "I can't use \"who\""),
        ("resident", "set_quiet_hours", json!({ "start": "25:00", "end": "7 am" }), "did not understand the time"),
        ("family", "set_sharing", json!({ "level": "Rooms" }), "Only Margaret"),
        ("neighbour", "get_sleep_summary", json!({}), "only whether all is well"),
    ] {
        holds(&server.refusal(person, tool, arguments).await, &[words]);
    }
}

#[tokio::test]
async fn her_call_for_help_goes_out_whatever_is_wrong_with_its_arguments() {
    let server = Server::demo();
    server.call("resident", "request_help", json!({ "home": "my house", "reason": "fell", "words": 7 })).await;
    assert!(server.heard().await.contains(&"family alert".into()));
}

#[tokio::test]
async fn every_reading_tool_is_short_speech_with_no_ids() {
    let server = Server::demo_with("no-answer", "10", &[]);
    let listed: Value = server.rpc(server.token("neighbour"), "tools/list", json!({})).await.json().await.unwrap();
    let reading =
        listed["result"]["tools"].as_array().unwrap().iter().filter(|tool| tool["annotations"]["readOnlyHint"] == true);
    for tool in reading.filter(|tool| tool["inputSchema"]["required"].is_null()) {
        let result = server.call("resident", tool["name"].as_str().unwrap(), json!({})).await;
        let speech = result["summary"].as_str().unwrap();
        assert!(
            (3..=95).contains(&speech.split(' ').count())
                && !speech.contains(['_', '{', '<'])
                && !speech.contains("2026-"),
            "{speech}"
        );
        assert!(result.as_object().unwrap().keys().all(|key| tool["outputSchema"]["properties"][key].is_object()));
    }
}

#[tokio::test]
async fn a_toolset_can_be_switched_off() {
    let server = Server::demo_with("none", "0", &["--toolsets-off", "home,care"]);
    let listed = server.rpc(server.token("resident"), "tools/list", json!({})).await.text().await.unwrap();
    assert!(listed.contains("request_help") && !listed.contains("add_member"));
    assert!(server.call_with(server.token("resident"), "list_members", json!({})).await.is_null());
}

#[tokio::test]
async fn a_token_reaches_only_its_own_home() {
    let server = Server::demo_with("none", "0", &["--homes", "2"]);
    server.refusal("family", "get_wellbeing_status", json!({ "home": server.ready["homes"][1]["id"] })).await;
    server.call_with(server.ready["homes"][1]["tokens"]["resident"].as_str().unwrap(), "request_help", json!({})).await;
    assert_eq!(
        (server.heard().await.len(), &server.call("family", "list_alerts", json!({})).await["alerts"]),
        (0, &json!([]))
    );
}
