//! Signing in, invitations and linked apps.

use serde_json::json;

use super::world::*;
use crate::*;

const PASSWORD: &str = "a long password";

impl World {
    pub(super) async fn person(&self, login: &str) -> Caller {
        self.engine.session(&self.engine.sign_up(login, PASSWORD, "here").await.unwrap()).await.unwrap().unwrap()
    }

    async fn link_app(&self, caller: &Caller) -> (String, Tokens) {
        let grant = Grant {
            client: "app".into(),
            redirect_uri: String::new(),
            code_challenge: String::new(),
            scope: String::new(),
            read_only: false,
        };
        let code = self.engine.grant(caller, grant).await.unwrap();
        (code.clone(), self.engine.redeem_code(&code, |_| true).await.unwrap().unwrap())
    }

    async fn works(&self, tokens: &Tokens) -> bool {
        self.engine.authenticate(&tokens.access).await.unwrap().is_some()
    }
}

#[tokio::test]
async fn family_sets_a_home_up_and_loses_charge_of_it_when_she_takes_it_over() {
    let world = World::new().await;
    let (son, mother) = (world.person("son").await, world.person("mother").await);
    let his = world
        .engine
        .create_home(Some(&son), &NewHome { set_up_by: Some("Ben".into()), ..NewHome::new("Iris") })
        .await
        .unwrap();
    his.add_member(&from(json!({ "name": "Kay", "role": "helper" }))).await.unwrap();
    let screen = world.engine.pair_screen(&his.offer_pairing().await.unwrap().details.code, "his phone").await.unwrap();
    let code = his.invite("Iris").await.unwrap().details.code;
    let hers = world.engine.join(&mother, &code.to_lowercase().replace('-', " "), "here").await.unwrap();
    holds(&refused(his.remove_member("Kay").await), &["Only Iris"]);
    refused(his.invite("Iris").await);
    hers.remove_member("Kay").await.unwrap();
    assert!(world.engine.screen(&screen).await.unwrap().is_some());
    holds(&hers.remove_member("Ben").await.unwrap().summary, &["kitchen screen"]);
    assert!(world.engine.screen(&screen).await.unwrap().is_none());
}

#[tokio::test]
async fn an_invitation_works_once_and_lapses_and_two_homes_need_a_choice() {
    let world = World::new().await;
    let (ben, kay) = (world.person("ben").await, world.person("kay").await);
    let invite = async |home: &Access| {
        home.add_member(&from(json!({ "name": "Ben", "role": "family" }))).await.unwrap();
        home.invite("Ben").await.unwrap().details.code
    };
    let code = invite(&world.operator().await).await;
    world.engine.join(&ben, &code, "here").await.unwrap();
    assert!(world.engine.join(&kay, &code, "here").await.is_err());
    let other = world.engine.create_home(None, &NewHome::new("Iris")).await.unwrap();
    let code = invite(&other).await;
    world.engine.skip_to(world.engine.now() + ::time::Duration::days(8)).await.unwrap();
    assert!(world.engine.join(&ben, &code, "here").await.is_err());
    world.engine.join(&ben, &other.invite("Ben").await.unwrap().details.code, "here").await.unwrap();
    holds(&world.engine.enter(Some(&ben), None).await.err().unwrap().to_string(), &["Which one", "Iris", "Rose"]);
    assert_eq!(world.engine.enter(Some(&ben), Some("iris")).await.unwrap().home(), other.home());
}

#[tokio::test]
async fn guessing_a_password_or_an_invitation_is_stopped_for_a_while() {
    let world = World::new().await;
    let ben = world.person("ben").await;
    for _ in 0..10 {
        holds(&refused(world.engine.sign_in("Ben", "wrong password", "here").await), &["do not match"]);
        assert!(world.engine.join(&ben, "AAAA-AAAA-AAAA", "here").await.is_err());
    }
    holds(&refused(world.engine.sign_in("ben", PASSWORD, "there").await), &["too many attempts"]);
    holds(&world.engine.join(&ben, "AAAA-AAAA-AAAA", "there").await.err().unwrap().to_string(), &["too many attempts"]);
    world.wait(16).await;
    world.engine.sign_in("ben", PASSWORD, "here").await.unwrap();
}

#[tokio::test]
async fn a_new_password_ends_the_old_one_and_every_linked_app() {
    let world = World::new().await;
    let (_, tokens) = world.link_app(&world.person("ben").await).await;
    let code = world.engine.allow_reset("ben").await.unwrap();
    world.engine.reset_password(&code, "another long one").await.unwrap();
    refused(world.engine.reset_password(&code, "yet another one").await);
    refused(world.engine.sign_in("ben", PASSWORD, "here").await);
    assert!(!world.works(&tokens).await);
}

#[tokio::test]
async fn an_old_refresh_token_works_for_a_minute_and_then_ends_the_grant() {
    let world = World::new().await;
    let (_, first) = world.link_app(&world.person("ben").await).await;
    let refresh = async |tokens: &Tokens| world.engine.refresh(tokens.refresh.as_ref().unwrap(), "app").await.unwrap();
    refresh(&first).await.unwrap();
    let second = refresh(&first).await.unwrap();
    world.wait(61).await;
    assert!(!world.works(&second).await);
    let third = refresh(&second).await.unwrap();
    assert!(world.works(&third).await);
    assert!(refresh(&first).await.is_none());
    assert!(!world.works(&third).await && refresh(&third).await.is_none());
}

#[tokio::test]
async fn a_replayed_code_ends_what_it_gave() {
    let world = World::new().await;
    let (code, tokens) = world.link_app(&world.person("ben").await).await;
    assert!(world.engine.redeem_code(&code, |_| true).await.unwrap().is_none());
    assert!(!world.works(&tokens).await);
}
