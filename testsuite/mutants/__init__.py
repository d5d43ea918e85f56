"""Plants faults one at a time, to see that the tests catch each."""
