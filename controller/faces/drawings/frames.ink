# The card is 128 by 296, with x = 0 down the middle. Pictures show from y = 74 to 250.

[margin]
clear M0 0 L64 0 64 296 0 296 0 250 59 250 59 74 0 74 |

[title-band]
fill M0 250 L54 250 59 245 62 245 62 286 Q62 294 54 294 L0 294 |

[suit-frame]
use margin 0 0 1 0
pen 2 M0 3 L53 3 Q61 3 61 11 L61 260 |
use title-band 0 0 1 0
pen 2 M-60 80 L-54 74 54 74 60 80
both fill M54 74 L60 74 60 80
use {suit}-index 39 39 1 0

[character-frame]
use margin 0 0 1 0
fill M0 2 L54 2 Q62 2 62 10 L62 260 58 260 58 80 53 75 0 75 |
use title-band 0 0 1 0
chalk 1 M0 74.5 L53 74.5 58.5 80 58.5 244 53 249.5 0 249.5 |
