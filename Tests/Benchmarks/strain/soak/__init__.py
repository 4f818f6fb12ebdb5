"""Every kind of strain at once, on two nodes, with faults that are no reason for a takeover."""
