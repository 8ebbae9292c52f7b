//! A passive model that holds each statistic, grid and distribution, in each of its inner forms.

use devs_core::cells::Grid;
use devs_core::prelude::*;
use devs_core::random::rand_distr::{
    Beta, Cauchy, ChiSquared, Distribution, Exp, Exp1, FisherF, Frechet, Gamma, Gumbel,
    InverseGaussian, LogNormal, Normal, NormalInverseGaussian, Open01, OpenClosed01, Pareto, Pert,
    Poisson, SkewNormal, StandardNormal, StandardUniform, StudentT, Triangular, Uniform, Weibull,
};
use devs_core::random::{Fixed, Stream, Streams};
use devs_core::stats::{Histogram, Quantiles, Tally, TimeWeighted};
use devs_core::{Key, Statistic};
use serde::{Deserialize, Serialize};

#[atomic]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Shelf {
    Holding(Box<Goods>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Goods {
    pub exact: Exact,
    pub quantiles: Vec<Quantiles>,
    /// Its edges are not exact in binary.
    pub tenths: Histogram,
    pub distributions: Distributions,
}

/// What every release and platform builds alike, to the last bit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Exact {
    tallies: Vec<Tally>,
    levels: Vec<TimeWeighted>,
    histogram: Histogram,
    streams: Streams,
    stream: Stream,
    pool: Pool<u8>,
    keys: Vec<Key>,
    line: Grid<1>,
    planes: Vec<Grid<2>>,
    cube: Grid<3>,
    times: [Ticks; 3],
}

macro_rules! distributions {
    ($($name:ident: $kind:ty = $value:expr,)*) => {
        /// Each distribution of `f64` that serde can store.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub(crate) struct Distributions { $($name: $kind,)* }

        impl Distributions {
            fn new() -> Result<Self, Box<dyn std::error::Error>> {
                Ok(Self { $($name: $value,)* })
            }

            /// One draw from each, with its name.
            pub(crate) fn draw(&self, stream: &mut Stream) -> Vec<(&'static str, f64)> {
                vec![$((stringify!($name), self.$name.sample(stream)),)*]
            }
        }
    };
}

distributions! {
    beta: Beta<f64> = Beta::new(2.0, 5.0)?,
    beta_below_one: Beta<f64> = Beta::new(0.5, 0.75)?,
    cauchy: Cauchy<f64> = Cauchy::new(3.0, 2.0)?,
    chi_squared: ChiSquared<f64> = ChiSquared::new(5.0)?,
    chi_squared_of_one: ChiSquared<f64> = ChiSquared::new(1.0)?,
    exp: Exp<f64> = Exp::new(0.8)?,
    exp1: Exp1 = Exp1,
    fisher_f: FisherF<f64> = FisherF::new(3.0, 7.0)?,
    fixed: Fixed = Fixed(2.5),
    frechet: Frechet<f64> = Frechet::new(1.0, 2.0, 3.0)?,
    gamma: Gamma<f64> = Gamma::new(3.0, 2.0)?,
    gamma_below_one: Gamma<f64> = Gamma::new(0.5, 2.0)?,
    gamma_of_one: Gamma<f64> = Gamma::new(1.0, 2.0)?,
    gumbel: Gumbel<f64> = Gumbel::new(4.0, 2.0)?,
    inverse_gaussian: InverseGaussian<f64> = InverseGaussian::new(2.0, 3.0)?,
    log_normal: LogNormal<f64> = LogNormal::new(1.0, 0.5)?,
    normal: Normal<f64> = Normal::new(10.0, 3.0)?,
    normal_inverse_gaussian: NormalInverseGaussian<f64> = NormalInverseGaussian::new(3.0, 2.0)?,
    open: Open01 = Open01,
    open_closed: OpenClosed01 = OpenClosed01,
    pareto: Pareto<f64> = Pareto::new(2.0, 3.0)?,
    pert: Pert<f64> = Pert::new(1.0, 9.0).with_mode(3.0)?,
    poisson: Poisson<f64> = Poisson::new(3.0)?,
    poisson_of_many: Poisson<f64> = Poisson::new(40.0)?,
    skew_normal: SkewNormal<f64> = SkewNormal::new(2.0, 3.0, 4.0)?,
    standard_normal: StandardNormal = StandardNormal,
    standard_uniform: StandardUniform = StandardUniform,
    student_t: StudentT<f64> = StudentT::new(6.0)?,
    triangular: Triangular<f64> = Triangular::new(1.0, 8.0, 2.0)?,
    uniform: Uniform<f64> = Uniform::new(2.0, 7.0)?,
    weibull: Weibull<f64> = Weibull::new(2.0, 1.5)?,
}

pub(crate) fn shelf() -> Shelf {
    let mut tenths = Histogram::new(0.0..0.8, 8);
    [0.05, 0.25, 0.25, 0.75].into_iter().for_each(|value| tenths.record(value));
    let distributions = Distributions::new().unwrap();
    Shelf::Holding(Box::new(Goods {
        exact: exact(),
        quantiles: quantiles(),
        tenths,
        distributions,
    }))
}

fn quantiles() -> Vec<Quantiles> {
    let series: [Vec<f64>; 7] = [
        vec![],
        vec![5.0, 8.0, 60.0],
        (1..=1000).map(f64::from).collect(),
        (-40..=60).map(|value| f64::from(value) / 4.0).collect(),
        vec![-300.0, -20.0, -20.0, -1.0],
        vec![0.0, 1e-20, 1e-6, 1e-3, 1.0, 1e3, 1e6],
        vec![1.0, f64::NAN],
    ];
    let of_series = |values: Vec<f64>| {
        let mut quantiles = Quantiles::new();
        values.into_iter().for_each(|value| quantiles.record(value));
        quantiles
    };
    series.map(of_series).into()
}

fn exact() -> Exact {
    let mut level = TimeWeighted::new(2.0);
    level.discard(1.0);
    level.set(3.0, 7.0);
    level.set(8.0, -4.0);

    let mut histogram = Histogram::new(-2.0..6.0, 4);
    [-3.0, -2.0, 1.0, 1.5, 5.0, 6.0, 7.0].into_iter().for_each(|value| histogram.record(value));

    let streams = Streams::new(u64::MAX, 3).within("part");
    let mut stream = streams.named("stream");
    let _: f64 = StandardUniform.sample(&mut stream);

    // The last member takes the place of the first, and that of the third stays free.
    let mut pool = Pool::new();
    let mut keys = Vec::from_iter((0..4).map(|member| pool.insert(member)));
    pool.remove(keys[0]);
    pool.remove(keys[2]);
    keys.push(pool.insert(4));

    Exact {
        tallies: vec![Tally::new(), Tally::from_iter([-1.5, 2.0, 0.1, 40.0])],
        levels: vec![TimeWeighted::new(1.0), level],
        histogram,
        streams,
        stream,
        pool,
        keys,
        line: Grid::moore([7]).radius(3),
        planes: vec![
            Grid::moore([3, 4]),
            Grid::von_neumann([5, 2]).wrapped(),
            Grid::hexagonal([6, 7]).radius(2).wrapped(),
        ],
        cube: Grid::von_neumann([2, 3, 4]),
        times: [Ticks(-1), Ticks(1 << 60), Ticks::INFINITY],
    }
}
