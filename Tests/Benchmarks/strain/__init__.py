"""Measures Vitrine under strain. Start it with ../measure_strain.py or ../soak.py."""
