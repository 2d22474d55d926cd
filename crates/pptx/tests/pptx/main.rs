mod export;
mod figures_both_ways;
mod import;
mod round_trip;
