//! Teaches reuse and back-pressure: city traffic, from houses through crossings to shops.
//!
//! Each row and each column of the grid is a one-way street. A car moves on only when the stretch ahead
//! has said on `room` that it has a place for it, so a red light backs traffic up as far as the house,
//! and no car is lost. Times are in seconds.
//!
//! ```text
//! House --out--> Road --out--> Crossing --out--> Road --out--> Commerce
//!       <-room--      <-room--          <-room--      <-room--
//! ```

mod crossing;
mod places;

pub use crossing::{Crossing, Heading, Timing};
use devs_core::prelude::*;
use devs_core::random::Streams;
use devs_core::stats::Tally;
pub use places::{Car, Commerce, House, Road};

/// The size of a city, and what goes on in it.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The streets that lead east.
    pub rows: usize,
    /// The streets that lead south.
    pub columns: usize,
    /// How long each light is green for each heading.
    pub timing: Timing,
    /// How many cars leave each house in all.
    pub cars: u64,
}

/// Where a road starts or ends.
#[derive(Clone, Copy, Debug)]
enum End {
    /// At the house or the shop of this street.
    Street(usize),
    Crossing(usize, Heading),
}

/// Which road joins what.
#[derive(Debug, Default)]
struct Map {
    /// For each road, its start and its end.
    roads: Vec<[End; 2]>,
    /// For each street, its first road and its last.
    streets: Vec<[usize; 2]>,
    /// For each crossing and heading, the road in. The road out is the next one.
    approaches: Vec<[usize; 2]>,
}

impl Map {
    fn add_street(&mut self, heading: Heading, crossings: impl Iterator<Item = usize>) {
        let street = End::Street(self.streets.len());
        let first = self.roads.len();
        let mut start = street;
        for crossing in crossings {
            self.approaches[crossing][heading as usize] = self.roads.len();
            self.roads.push([start, End::Crossing(crossing, heading)]);
            start = End::Crossing(crossing, heading);
        }
        self.streets.push([first, self.roads.len()]);
        self.roads.push([start, street]);
    }

    fn road_into(&self, crossing: usize, heading: Heading) -> usize {
        self.approaches[crossing][heading as usize]
    }
}

coupled! {
    /// A grid of crossings.
    #[derive(Debug)]
    pub struct City {
        houses: Vec<House>,
        roads: Vec<Road>,
        crossings: Vec<Crossing>,
        shops: Vec<Commerce>,
        #[param] map: Map,
    }
    couplings {
        houses[s].out -> roads[self.map.streets[s][0]].car;
        roads[r].out -> shops[s].car if let End::Street(s) = self.map.roads[r][1];
        roads[r].out(car) -> crossings[c].car((way, car)) if let End::Crossing(c, way) = self.map.roads[r][1];
        crossings[c].out((way, car)) -> roads[self.map.road_into(c, way) + 1].car(car);

        roads[r].room -> houses[s].ready if let End::Street(s) = self.map.roads[r][0];
        roads[r].room(n) -> crossings[c].ready((way, n)) if let End::Crossing(c, way) = self.map.roads[r][0];
        crossings[c].room((way, n)) -> roads[self.map.road_into(c, way)].ready(n);
        shops[s].room -> roads[self.map.streets[s][1]].ready;
    }
}

impl City {
    /// An empty city.
    pub fn new(Plan { rows, columns, timing, cars }: Plan, streams: &Streams) -> Self {
        let mut map = Map { approaches: vec![[0; 2]; rows * columns], ..Map::default() };
        for row in 0..rows {
            map.add_street(Heading::East, (0..columns).map(|column| row * columns + column));
        }
        for column in 0..columns {
            map.add_street(Heading::South, (0..rows).map(|row| row * columns + column));
        }
        let each = |kind, count| {
            let streams = streams.within(kind);
            (0..count).map(move |index: usize| streams.named(index))
        };
        Self {
            houses: each("houses", rows + columns).map(|stream| House::new(cars, stream)).collect(),
            roads: each("roads", map.roads.len()).map(Road::new).collect(),
            crossings: (0..rows * columns).map(|_| Crossing::new(timing)).collect(),
            shops: each("shops", rows + columns).map(Commerce::new).collect(),
            map,
        }
    }

    /// How many cars have been made ready to leave.
    pub fn started(&self) -> u64 {
        self.houses.iter().map(House::started).sum()
    }

    /// How many cars are in each house, on each road, at each crossing and in each shop's entrance.
    pub fn under_way(&self) -> usize {
        let houses = self.houses.iter().map(House::cars);
        let roads = self.roads.iter().map(Road::cars);
        let crossings = self.crossings.iter().map(Crossing::cars);
        let shops = self.shops.iter().map(Commerce::cars);
        houses.chain(roads).chain(crossings).chain(shops).sum()
    }

    /// The roads.
    pub fn roads(&self) -> &[Road] {
        &self.roads
    }

    /// How many cars have arrived, and their mean trip time.
    pub fn trips(&self) -> (u64, f64) {
        let trips = || self.shops.iter().map(Commerce::trips).filter(|trips| trips.count() > 0);
        let count = trips().map(Tally::count).sum();
        (
            count,
            trips().map(|trips| trips.mean() * trips.count() as f64).sum::<f64>() / count as f64,
        )
    }
}
