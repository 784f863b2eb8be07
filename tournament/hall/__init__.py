"""Tables, their queue, and judges' links."""
