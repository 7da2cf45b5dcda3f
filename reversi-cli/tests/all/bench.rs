//! `reversi bench`, whose nodes show any change to the search.

use crate::support::run;

/// A change that is meant to alter the search or the network puts its new count here.
const NODES: u64 = 5_942_151;

#[test]
fn the_search_visits_the_same_nodes_as_before() {
    let lines = run(&["bench", "--json"]).json();
    let (total, rows) = lines.split_last().unwrap();
    assert_eq!(total["nodes"], NODES);
    assert_eq!(rows.iter().map(|row| row["nodes"].as_u64().unwrap()).sum::<u64>(), NODES);
    assert!(total["seconds"].is_f64());
}
