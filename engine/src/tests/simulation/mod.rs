//! Random lives, faults and answers, held to the promises. `SIMULATION_SEEDS` sets how many.
//!
//! `life` does things to a home, and `promises` judges only what was said, by whom, and what was
//! delivered. Promise 7 is not here, since no language model is inside the engine.

mod dangers;
mod life;
mod promises;

/// Every second seed, from `first`.
async fn live_from(first: u64) {
    for seed in (first..std::env::var("SIMULATION_SEEDS").map_or(6, |seeds| seeds.parse().unwrap())).step_by(2) {
        println!("seed {seed}");
        life::live(seed).await;
    }
}

#[tokio::test]
async fn the_promises_hold_through_random_days() {
    live_from(0).await;
}

#[tokio::test]
async fn the_promises_hold_through_random_days_with_medicines() {
    live_from(1).await;
}

#[tokio::test]
async fn no_danger_is_lost_among_others() {
    let seeds = std::env::var("SIMULATION_SEEDS").map_or(30, |given| given.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        dangers::live(seed).await;
    }
}
