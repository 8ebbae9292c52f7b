//! What `save` accepts comes back equal, and what would not is refused.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Debug;
use std::net::Ipv4Addr;

use devs_core::Classic;
use devs_core::blocks::{Job, Station};
use devs_core::checkpoint::CheckpointErrorKind as Kind;
use devs_core::prelude::*;
use devs_core::random::{Fixed, Streams};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use super::oddments::{awkward, oddments};
use crate::support::{Ticker, ticker};

/// `save` cannot read a generic model back, so this one shows what the format alone holds.
#[atomic]
#[derive(Debug, Serialize, Deserialize)]
enum Generic<T: Debug> {
    Holding(T),
}

/// A model of a type of its own that holds `$value`.
macro_rules! holding {
    ($kind:ty, $value:expr) => {{
        #[atomic]
        #[derive(Debug, Serialize, Deserialize)]
        enum Store {
            Holding { goods: $kind },
        }
        Store::Holding { goods: $value }
    }};
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged<T> {
    Only { value: T },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "kind", content = "content")]
enum Adjacent<T> {
    Only { value: T },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<A, B = bool> {
    First(A),
    Second(B),
}

#[derive(Debug, Serialize, Deserialize)]
struct Flattened<T, Own = ()> {
    own: Own,
    #[serde(flatten)]
    inner: T,
}

#[derive(Debug, Serialize, Deserialize)]
struct Field<T> {
    value: T,
}

type UnderEach<T> = (Tagged<T>, Adjacent<T>, Untagged<T>, Flattened<Field<T>>);

fn under_each<T: Clone>(value: T) -> UnderEach<T> {
    (
        Tagged::Only { value: value.clone() },
        Adjacent::Only { value: value.clone() },
        Untagged::First(value.clone()),
        Flattened { own: (), inner: Field { value } },
    )
}

fn restored<M: Model + Serialize + DeserializeOwned>(model: M) -> M {
    let file = tempfile::NamedTempFile::new().unwrap();
    Simulator::classic(model).unwrap().save(&file).unwrap();
    Simulator::<M, _>::restore(&file, Classic).unwrap().into_model()
}

fn assert_comes_back<M: Model + Serialize + DeserializeOwned>(model: M) {
    let expected = format!("{model:?}");
    assert_eq!(format!("{:?}", restored(model)), expected);
}

/// Asserts that `save` refuses with a message that holds `expected`, and leaves the older file.
fn assert_refused<M: Model + Serialize>(model: M, expected: &str) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "older").unwrap();
    let error = Simulator::classic(model).unwrap().save(&file).unwrap_err();
    assert_eq!(error.kind(), Kind::Unsavable);
    assert!(error.to_string().contains(expected), "{error}");
    assert_eq!(std::fs::read(&file).unwrap(), b"older");
}

#[test]
fn awkward_values_come_back_under_each_attribute() {
    assert_comes_back(oddments());
    assert_comes_back(Generic::Holding(under_each(awkward())));
    assert_comes_back(Generic::Holding(under_each(Some(None::<()>))));
}

#[test]
fn a_station_comes_back_under_each_attribute() {
    let station = Station::new(2, Fixed(1.5), Streams::new(1, 0).named("station"));
    let model = holding!(UnderEach<Station<Job, Fixed>>, under_each(station));
    let expected = serde_json::to_string(&model).unwrap();
    assert_eq!(serde_json::to_string(&restored(model)).unwrap(), expected);
}

#[test]
fn every_bit_of_a_float_comes_back() {
    let bits = [0x7ff8_0000_0000_0001, 0xfff8 << 48, 0x7ff0_0000_0000_0001, 1 << 63, 1];
    let Generic::Holding(floats) = restored(Generic::Holding(bits.map(f64::from_bits)));
    assert_eq!(floats.map(f64::to_bits), bits);
}

#[test]
fn none_and_unit_stay_apart_in_an_untagged_enum() {
    let values = vec![Untagged::First(()), Untagged::Second(None), Untagged::Second(Some(()))];
    assert_comes_back(holding!(Vec<Untagged<(), Option<()>>>, values));
}

#[test]
fn a_flattened_map_may_have_numbers_for_keys() {
    let map = Flattened { own: (), inner: BTreeMap::from([(1, 2), (-3, 4)]) };
    assert_comes_back(holding!(Flattened<BTreeMap<i32, u8>>, map));
}

#[test]
fn a_wide_integer_is_refused_only_where_serde_cannot_read_it() {
    let tagged = vec![None, Some(Tagged::Only { value: 1 })];
    assert_refused(
        holding!(Vec<Option<Tagged<u128>>>, tagged),
        "at `store.Holding.goods[1]`: u128 is not supported. Look at the serde attributes there",
    );
    let place = "at `store.Holding.goods`";
    assert_refused(holding!(Untagged<i128>, Untagged::First(i128::MIN)), place);
    let flattened = Flattened { own: (), inner: Field { value: u128::MAX } };
    assert_refused(holding!(Flattened<Field<u128>>, flattened), "at `store.Holding.goods.value`");

    let beside = Flattened { own: u128::MAX, inner: Field { value: 1 } };
    assert_comes_back(holding!(Flattened<Field<u8>, u128>, beside));
    assert_comes_back(holding!(Adjacent<i128>, Adjacent::Only { value: i128::MIN }));
}

#[test]
fn whatever_else_serde_cannot_read_is_refused() {
    let place = "at `store.Holding.goods`";
    assert_refused(holding!(Tagged<Ipv4Addr>, Tagged::Only { value: Ipv4Addr::LOCALHOST }), place);
    let by_pair = Flattened { own: (), inner: BTreeMap::from([((1, 2), 3)]) };
    assert_refused(
        holding!(Flattened<BTreeMap<(u8, u8), u8>>, by_pair),
        "at `store.Holding.goods[_]`",
    );

    #[derive(Debug, Serialize, Deserialize)]
    struct Sparse {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        items: Vec<u8>,
    }
    let sparse = Sparse { items: Vec::new() };
    assert_refused(holding!(Sparse, sparse), "`store.Holding.goods`: missing field `items`");
}

#[test]
fn a_value_that_would_come_back_as_another_is_refused() {
    let expected = "at `store.Holding.goods[1]`: it comes back as another value";
    let numbers = vec![Untagged::First(0.5), Untagged::Second(3)];
    assert_refused(holding!(Vec<Untagged<f64, i64>>, numbers), expected);

    let expected = "at `store.Holding.goods.value`: it comes back as another value";
    let lost = Flattened { own: (), inner: Some(Field { value: 1 }) };
    assert_refused(holding!(Flattened<Option<Field<u128>>>, lost), expected);
    let gained = Flattened { own: (), inner: None };
    assert_refused(holding!(Flattened<Option<Field<Option<u8>>>>, gained), expected);
}

#[test]
fn variants_that_are_stored_alike_are_told_apart_by_their_types() {
    #[derive(Debug, Serialize, Deserialize)]
    struct Metres(f64);
    #[derive(Debug, Serialize, Deserialize)]
    struct Feet(f64);
    #[derive(Debug, Serialize, Deserialize)]
    enum Colour {
        Red,
    }
    macro_rules! only_the_first_is_saved {
        ($first:ty = $one:expr, $second:ty = $other:expr) => {
            // A hash table changes the bytes of the copy, and a `Some(())` moves what follows it.
            let pair =
                |second| (Some(()), Untagged::First($one), second, HashSet::from_iter(0..50));
            assert_refused(
                holding!(
                    (Option<()>, Untagged<$first>, Untagged<$first, $second>, HashSet<u8>),
                    pair(Untagged::Second($other))
                ),
                "at `store.Holding.goods[2]`: it comes back as another value",
            );
            restored(holding!(
                (Option<()>, Untagged<$first>, Untagged<$first, $second>, HashSet<u8>),
                pair(Untagged::First($one))
            ));
        };
    }
    only_the_first_is_saved!(u8 = 1, u64 = 1);
    only_the_first_is_saved!(f32 = 0.5, f64 = 0.5);
    only_the_first_is_saved!(String = "c".into(), char = 'c');
    only_the_first_is_saved!(String = "Red".into(), Colour = Colour::Red);
    only_the_first_is_saved!(Metres = Metres(2.0), Feet = Feet(2.0));
    only_the_first_is_saved!(Vec<u8> = vec![1, 2], (u8, u8) = (1, 2));

    let lengths = vec![Untagged::Second(300), Untagged::First(3)];
    assert_comes_back(holding!(Vec<Untagged<u8, u64>>, lengths));
}

#[test]
fn what_serde_will_not_write_is_refused_with_its_place() {
    #[derive(Debug, Serialize)]
    #[serde(tag = "kind")]
    enum Counted {
        Number(u8),
    }
    let counts = BTreeMap::from([(7, Field { value: Counted::Number(1) })]);
    let expected = "serde refused the model at `generic.Holding[7].value`: cannot serialize";
    assert_refused(Generic::Holding(counts), expected);
}

#[test]
fn a_component_that_serde_skips_is_refused() {
    coupled! {
        #[derive(Debug, Serialize, Deserialize)]
        struct Forgetful { #[serde(skip)] tickers: Vec<Ticker> }
    }
    let expected = "it had 1 atomic models, but serde gives back 0";
    assert_refused(Forgetful { tickers: vec![ticker(1.0)] }, expected);
}

#[test]
fn the_order_of_a_hash_table_is_no_difference() {
    type Tables = (HashSet<u32>, HashMap<u32, u32>);
    #[atomic]
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "state")]
    enum Hashed {
        Holding { tables: Tables },
    }
    let model = Hashed::Holding { tables: ((0..99).collect(), (0..99).zip(1..).collect()) };
    assert_eq!(restored(model.clone()), model);
}

#[test]
fn a_field_may_be_left_unread_on_purpose() {
    #[derive(Debug, Serialize, Deserialize)]
    struct Cached {
        #[serde(skip_deserializing)]
        cache: u8,
        tagged: Tagged<u8>,
    }
    let cached = Cached { cache: 9, tagged: Tagged::Only { value: 1 } };
    let text = format!("{:?}", restored(holding!(Cached, cached)));
    assert!(text.contains("cache: 0, tagged: Only { value: 1 }"), "{text}");
}

#[test]
fn a_double_option_that_was_made_for_json_comes_back() {
    fn present<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Option<u8>>, D::Error> {
        Option::deserialize(from).map(Some)
    }
    #[derive(Debug, Serialize, Deserialize)]
    struct Change {
        #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
        to: Option<Option<u8>>,
    }
    let changes = || [None, Some(None), Some(Some(1))].map(|to| Change { to });
    assert_comes_back(Generic::Holding(changes()));
    assert_comes_back(holding!([Change; 3], changes()));
    let mixed = (changes(), Some(()));
    assert_refused(holding!(([Change; 3], Option<()>), mixed), "it comes back as another value");
}

#[test]
fn a_model_that_cannot_be_read_at_all_is_still_saved() {
    #[atomic]
    #[derive(Debug, Serialize)]
    enum Written {
        Holding(&'static str),
    }
    #[atomic]
    #[derive(Debug, Serialize, Deserialize)]
    enum Borrowed {
        Holding(Option<&'static str>),
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    Simulator::classic(Borrowed::Holding(None)).unwrap().save(&file).unwrap();
    Simulator::classic(Written::Holding("the text")).unwrap().save(&file).unwrap();
    assert!(std::fs::read(&file).unwrap().ends_with(b"the text"));
}
