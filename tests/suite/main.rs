//! Tests of the commands, the window and what else needs the whole program. They are one program, to link once.

mod starting;
mod support;

mod audit;
mod capture;
mod checks;
mod costs;
mod faulty_bindings;
mod fuzz;
mod games;
mod inspector;
mod languages;
mod limits;
mod lua;
mod manual;
mod optimizer;
mod outputs;
mod pages;
mod player;
mod ports;
mod puzzles;
mod regression;
mod reports;
mod sandbox;
mod stored;
