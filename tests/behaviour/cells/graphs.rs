//! Graphs, the cells on them, and edge lists.

use devs_core::ErrorKind;
use devs_core::cells::{Change, Edges, Graph, GraphRule, GraphSpace};
use devs_core::columns::Log;
use devs_core::explore::{Explorable, Explore};
use devs_core::prelude::*;

use crate::support::{finished, under_both};

/// Each town finds its distance from the one that knows its own to be 0.
#[derive(Clone, Explorable)]
struct Nearest;

impl GraphRule<Ticks> for Nearest {
    type State = Option<u32>;
    type Edge = u32;

    fn next(
        &mut self,
        own: &Option<u32>,
        around: Edges<'_, Option<u32>, u32>,
    ) -> Change<Option<u32>, Ticks> {
        let ways = around.iter().filter_map(|(length, other)| Some(length + (*other)?));
        Change::transport(ways.chain(*own).min(), Ticks(1))
    }
}

fn roads() -> Graph<u32> {
    Graph::from_iter([
        ("a", "b", 7),
        ("a", "c", 2),
        ("c", "b", 3),
        ("b", "d", 1),
        ("e", "a", 1),
        ("d", "d", 1),
    ])
}

fn towns(graph: Graph<u32>) -> GraphSpace<Nearest, Ticks> {
    GraphSpace::new(graph, |name| (Nearest, (name == "a").then_some(0)))
}

fn distances(space: &GraphSpace<Nearest, Ticks>) -> [Option<u32>; 5] {
    ["a", "b", "c", "d", "e"].map(|name| *space[name].state())
}

#[test]
fn news_follows_the_direction_and_the_data_of_edges() {
    under_both!(|formalism| {
        assert_eq!(
            distances(&finished(towns(roads()), formalism)),
            [Some(0), Some(5), Some(2), Some(6), None]
        );
        assert_eq!(
            distances(&finished(towns(roads().both_ways()), formalism)),
            [0, 5, 2, 6, 1].map(Some)
        );
    });
    assert_eq!(format!("{:?}", towns(roads())["a"]), "a: Some(0)");
}

#[test]
fn edges_back_and_self_edges_are_added_only_where_they_are_missing() {
    let graph =
        Graph::from_iter([("a", "b", 1), ("b", "a", 2), ("a", "c", 3), ("c", "c", 4)]).both_ways();
    let edges = [0, 1, 2].map(|cell| {
        Vec::from_iter(graph.edges_into(cell).map(|(from, &data)| (graph.name(from), data)))
    });
    assert_eq!(edges, [vec![("b", 2), ("c", 3)], vec![("a", 1)], vec![("a", 3), ("c", 4)]]);
    assert_eq!(Vec::from_iter(graph.listeners(2)), [0]);
    let looped = graph.with_self_edges(9);
    assert_eq!([1, 2].map(|cell| looped.edges_into(cell).last()), [Some((1, &9)), Some((2, &4))]);
}

#[test]
fn a_cell_is_set_by_its_index() {
    let mut sim = Simulator::parallel(towns(roads())).unwrap();
    let e = sim.model().graph().index("e").unwrap();
    sim.inject(|x| x.set.send((e, Some(4)))).unwrap();
    sim.run().unwrap();
    assert_eq!(*sim.model()["e"].state(), Some(4));
    assert_eq!(
        sim.inject(|x| x.set.send((5, None))).unwrap_err().kind(),
        ErrorKind::IndexOutOfRange
    );
}

#[test]
fn every_order_of_ties_finds_the_same_distances() {
    let search = Explore::classic(towns(roads()))
        .no_deadlock_unless(|space| distances(space) == [Some(0), Some(5), Some(2), Some(6), None]);
    search.run().unwrap().assert_proved();
}

#[test]
fn a_search_keeps_times_apart_for_a_rule_that_reads_them() {
    /// It blinks through the same states until time 9.
    #[derive(Clone, Explorable)]
    struct Blinker;

    impl GraphRule<Ticks> for Blinker {
        type State = u8;
        type Edge = ();

        fn next(&mut self, &own: &u8, around: Edges<'_, u8, ()>) -> Change<u8, Ticks> {
            Change::transport(if around.now() < 9.0 { 1 - own } else { 2 }, Ticks(1))
        }
    }

    let space = GraphSpace::new(Graph::from_iter([("a", "a", ())]), |_| (Blinker, 0));
    Explore::parallel(space)
        .reachable("it stops", |space| *space["a"].state() == 2)
        .run()
        .unwrap()
        .assert_proved();
}

fn edge_list(text: &str) -> Result<Graph, String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("edges.csv");
    std::fs::write(&file, text).unwrap();
    let graph =
        Graph::read(&Log::new(&file), ["from", "to", "share"], |[_, _, share]| share.number());
    graph.map_err(|error| error.to_string().split_once("edges.csv: ").unwrap().1.to_owned())
}

#[test]
fn an_untidy_edge_list_gives_the_tidy_graph() {
    let expected = Graph::from_iter([("Las Palmas", "Cádiz", 0.25), ("Cádiz", "Cádiz", 1.0)]);
    assert_eq!(
        edge_list("from,to,share\nLas Palmas,Cádiz,0.25\nCádiz,Cádiz,1\n"),
        Ok(expected.clone())
    );
    let untidy = "\u{feff}Ferries\r\n\r\nShare;To;From\r\n0,25; Cádiz ;Las Palmas\r\n;;\r\n1;Cádiz;Cádiz\r\n";
    assert_eq!(edge_list(untidy), Ok(expected));
}

#[test]
fn a_last_row_is_one_of_totals_only_if_it_is_no_edge() {
    assert_eq!(edge_list("from,to,share\na,b,1\nSum,b,2\n").unwrap().len(), 3);
    assert_eq!(edge_list("from,to,share\na,b,1\nSum,,1\n").unwrap().len(), 2);
}

#[test]
fn a_space_may_fail_to_be_made_and_its_rules_can_be_edited() {
    /// It takes the state that it holds.
    struct Dial(u8);

    impl GraphRule for Dial {
        type State = u8;
        type Edge = u32;

        fn next(&mut self, _: &u8, _: Edges<'_, u8, u32>) -> Change<u8> {
            Change::transport(self.0, 1.0)
        }
    }

    let known =
        |last| move |name: &str| if name <= last { Ok((Dial(1), 0)) } else { Err(name.to_owned()) };
    assert_eq!(GraphSpace::try_new(roads(), known("c")).unwrap_err(), "d");
    let mut sim = Simulator::parallel(GraphSpace::try_new(roads(), known("e")).unwrap()).unwrap();
    sim.run_until(0.5).unwrap();
    sim.edit(|space| space.rule_mut("b").unwrap().0 = 7).unwrap();
    sim.run().unwrap();
    assert_eq!((sim.now(), ["a", "b"].map(|name| *sim.model()[name].state())), (2.0, [1, 7]));
}

#[test]
fn a_doubtful_edge_list_is_refused_with_its_line() {
    for (rows, message) in [
        ("a,b,1\na,b,2", "line 3, column `to`: the edge from `a` to `b` is listed twice"),
        (
            "a,b,1\nB,a,1",
            "line 3, column `from`: `B` differs from the cell `b` only in letter case or spaces",
        ),
        (
            "a,b,1\n# b,c,1",
            "line 3, column `from`: this looks like a comment, which a table cannot have below its header",
        ),
        ("", "the table has no edge"),
        ("a,,1", "line 2, column `to`: the name of a cell is missing"),
    ] {
        assert_eq!(edge_list(&format!("from,to,share\n{rows}\n")).unwrap_err(), message);
    }
}
