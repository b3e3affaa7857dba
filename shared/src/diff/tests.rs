use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use serde::Serialize;

use super::{Diff, PatchWriter};
use crate::table::Table;
use crate::wire::to_json;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
struct Sample {
    score: u32,
    rows: Vec<String>,
    cell: Option<[i16; 2]>,
    table: Table<Vec<i64>>,
    flat_table: Table<[u32; 2]>,
}

crate::diff_fields!(Sample { score, rows, cell, table, flat_table });

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
struct Wrapper {
    #[serde(flatten)]
    sample: Option<Sample>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<u8>,
}

crate::diff_fields!(Wrapper {
    #[flat]
    #[optional]
    sample,
    #[optional]
    marks
});

prop_compose! {
    fn wrappers()(all in vec((prop::option::of(sample()), vec(0..2u8, 0..4)), 0..3)) -> Vec<Wrapper> {
        all.into_iter().map(|(sample, marks)| Wrapper { sample, marks }).collect()
    }
}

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
    fn old_json_plus_patch_is_new_json(old in wrappers(), new in wrappers()) {
        let (mut patch, mut json) = (PatchWriter::default(), to_json(&old));
        patch.write(&old, &new);
        json_patch::patch(&mut json, &serde_json::from_slice::<json_patch::Patch>(patch.text()).unwrap()).unwrap();
        prop_assert_eq!(json, to_json(&new));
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

#[test]
fn a_patch_names_only_what_has_changed() {
    let old = Sample { flat_table: Table::from_iter([(1, [1, 1]), (2, [2, 2])]), ..Sample::default() };
    let new = Sample { flat_table: Table::from_iter([(2, [2, 5]), (3, [3, 3])]), ..Sample::default() };
    let mut patch = PatchWriter::default();
    patch.write(&old, &new);
    let expected = serde_json::json!([
        { "op": "remove", "path": "/flat_table/1" },
        { "op": "replace", "path": "/flat_table/2/1", "value": 5 },
        { "op": "add", "path": "/flat_table/3", "value": [3, 3] },
    ]);
    assert_eq!(serde_json::from_slice::<serde_json::Value>(patch.text()).unwrap(), expected);
}
