"""The parts of infra/smoke_test.py, a file a subject."""
