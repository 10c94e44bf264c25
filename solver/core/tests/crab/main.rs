//! Connect Crab through its public interface.

mod cases;
