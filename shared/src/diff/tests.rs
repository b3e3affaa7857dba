use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Diff;
use crate::table::Table;

#[derive(Debug, Clone, Default, PartialEq)]
struct Sample {
    score: u32,
    rows: Vec<String>,
    cell: Option<[i16; 2]>,
    table: Table<Vec<i64>>,
    flat_table: Table<[u32; 2]>,
}

crate::diff_fields!(Sample { score, rows, cell, table, flat_table });

prop_compose! {
    fn sample()(
        score in prop_oneof![0..3u32, any::<u32>()],
        rows in vec("[#.兔]{0,11}", 0..11),
        cell in any::<Option<[i16; 2]>>(),
        table in btree_map(prop_oneof![0..6u32, Just(u32::MAX)], vec(-2..2i64, 0..2), 0..6),
        flat_table in btree_map(0..6u32, [0..3u32, 0..3u32], 0..6),
    ) -> Sample {
        Sample { score, rows, cell, table: Table::from_iter(table), flat_table: Table::from_iter(flat_table) }
    }
}

fn diff(old: &Sample, new: &Sample) -> Vec<u8> {
    let mut bytes = Vec::new();
    old.write_diff(new, &mut bytes);
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn old_plus_diff_is_new(mut old in sample(), new in sample()) {
        let bytes = diff(&old, &new);
        let mut input = bytes.as_slice();
        old.apply_diff(&mut input).unwrap();
        prop_assert_eq!(old, new);
        prop_assert!(input.is_empty());
    }

    #[test]
    fn a_diff_that_is_cut_short_is_an_error(mut old in sample(), new in sample(), cut: prop::sample::Index) {
        let bytes = diff(&old, &new);
        prop_assert!(old.apply_diff(&mut &bytes[..cut.index(bytes.len())]).is_err());
    }

    #[test]
    fn noise_never_makes_a_view_much_larger_than_itself(noise in vec(any::<u8>(), 0..64)) {
        let mut view = Sample::default();
        let _ = view.apply_diff(&mut noise.as_slice());
        prop_assert!(view.rows.len() <= 8 * noise.len());
    }
}

#[test]
fn what_stays_the_same_costs_nothing() {
    let old = Sample { table: (0..500).map(|id| (id, vec![7])).collect(), ..Sample::default() };
    assert_eq!(diff(&old, &old).len(), 1);

    let mut new = old.clone();
    new.table.remove(&3);
    assert_eq!(diff(&old, &new).len(), 3);
}

#[test]
fn rows_that_are_added_together_pay_once_for_what_they_share() {
    let with_rows = |count| {
        let flat_table = (0..count).map(|id| (id, [1_000_000, 2_000_000])).collect();
        diff(&Sample::default(), &Sample { flat_table, ..Sample::default() }).len()
    };
    assert_eq!(with_rows(15) - with_rows(5), 10);
}
