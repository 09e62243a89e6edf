# A card's small form is 46 by 72, and the origin is the middle of its top edge.

# The card's shape. A game may draw its own.
[small-card]
fill M0 0 L18 0 Q23 0 23 5 L23 67 Q23 72 18 72 L0 72 |

[small-cut-corners]
fill M0 0 L18.8 0 23 4.2 23 67.8 18.8 72 0 72 |

[small-back]
use small-card 0 0 1 0
chalk 1 M0 3.5 L15.5 3.5 19.5 7.5 19.5 64.5 15.5 68.5 0 68.5 |
chalk 1.6 O0 36 14
around 4 0 36 clear M0 -19 L3.4 -3.4 0 0 -3.4 -3.4
fill O0 36 2
around 2 0 36 clear M0 -30 L3.5 -25.5 0 -21 |
both around 2 0 36 gouge 2 M14 -29 L7 -15

# Only the corners of a place that holds no card.
[small-empty]
both around 2 0 36 pen 1 M14.5 -35.5 L18 -35.5 Q22.5 -35.5 22.5 -31 L22.5 -27.5
