"""The roster pane: everyone in the campaign, and the way into a fight."""
