from django.dispatch import Signal

# A restore sends it when it has brought back people who were erased. Erasing rewrites logs, so `scoring` receives it.
erasures_pending = Signal()
# Sent with `tournament` and `since`, when it was deleted, for the same reason.
brought_back = Signal()
