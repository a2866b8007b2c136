"""Lines up to the next new card, ranked by the tips."""
