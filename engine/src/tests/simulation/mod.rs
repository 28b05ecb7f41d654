//! Random lives, faults and answers, held to the promises. `SIMULATION_SEEDS` sets how many.
//!
//! `life` does things to a home, and `promises` judges only what was said, by whom, and what was
//! delivered. Promise 7 is not here, since no language model is inside the engine.

mod life;
mod promises;

#[tokio::test]
async fn the_promises_hold_through_random_days() {
    for seed in 0..std::env::var("SIMULATION_SEEDS").map_or(8, |seeds| seeds.parse().unwrap()) {
        println!("seed {seed}");
        life::live(seed).await;
    }
}
