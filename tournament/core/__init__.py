"""What every feature is built from: errors, the lock, forms that count once, and the words of the engine."""
