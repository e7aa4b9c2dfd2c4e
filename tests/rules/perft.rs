//! Leaf counts from a separate implementation of the rules.

#[test]
fn every_count_matches() {
    let rows = include_str!("../data/perft.txt").lines().filter(|line| !line.starts_with('#'));
    let mut checked = 0;
    for row in rows {
        let fields: Vec<_> = row.split(';').map(str::trim).collect();
        let rules = crate::rules(fields[0], fields[1]);
        let position = rules.parse_position(fields[2]).unwrap();
        assert_eq!(rules.fen(&position), fields[2]);
        for (depth, leaves) in (1..).zip(fields[3].split(' ')) {
            assert_eq!(rules.perft(&position, depth).to_string(), leaves, "{row} at depth {depth}");
        }
        checked += 1;
    }
    assert_eq!(checked, 56);
}
