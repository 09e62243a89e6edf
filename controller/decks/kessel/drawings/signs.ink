# Signs are 100 square about the origin. Sand's is a hollow triangle, and Blood's a solid drop.

[sand-sign]
fill M0 -48 L50 42 0 42 |
clear M0 -22 L28.5 29.5 0 29.5 |
fill O0 12 10

[blood-sign]
fill M0 -50 C8 -26 34 -8 34 16 C34 36 19 49 0 49 |
gouge 8 M-21 6 Q-27 30 -5 38

[sand-pip]
use sand-sign 0 0 1 0

[blood-pip]
clear M0 -50 C8 -26 34 -8 34 16 C34 36 19 49 0 49 |
brush 9 M-19 4 Q-26 29 -3 37

[mask-sign]
fill M0 -12 Q22 -26 48 -28 Q52 16 26 20 Q10 20 0 8 |
both clear M10 0 Q22 -16 38 -10 Q32 10 10 0

# Two halves, each the other's reflection.
[mirror-sign]
fill O0 0 30
clear M-2 -22 C-30 -20 -30 20 -2 22 Z

[sand-impostor-sign]
use sand-sign 0 -25 0.5 0
use mask-sign 0 30 0.95 0

[blood-impostor-sign]
use blood-sign 0 -22 0.56 0
use mask-sign 0 30 0.95 0

[sand-sylop-sign]
use sand-sign -24 -24 0.52 0
use mirror-sign 22 23 0.92 0

[blood-sylop-sign]
use blood-sign -28 -22 0.56 0
use mirror-sign 22 23 0.92 0

# The frames cover the whole card, 128 by 296. Sand's is white and Blood's is black.

[cut-corners]
clear M0 0 L64 0 64 296 0 296 0 294 50 294 62 282 62 14 50 2 0 2 |

[sand-frame]
clear M0 0 L64 0 64 296 60 296 60 74 0 74 |
fill M0 249 L62 249 62 296 0 296 |
pen 2 M0 3 L49.5 3 61 14.5 61 260 |
pen 2 M-60 74 L60 74
use sand-teeth 0 0 1 0
use sand-sign 35 40 0.42 0
use cut-corners 0 0 1 0

[sand-teeth]
both fill M0 74 L6 80 12 74 18 80 24 74 30 80 36 74 42 80 48 74 54 80 60 74

[blood-frame]
fill M0 0 L64 0 64 296 0 296 0 250 57 250 57 76 0 76 |
clear M-46 6 L6 6 12 12 12 66 6 72 -46 72 -52 66 -52 12
chalk 1.4 M0 77.5 L52 77.5 57.5 83 57.5 249.5 0 249.5 |
use blood-pip 37 39 0.52 0
use cut-corners 0 0 1 0

# Pips stand in the sky as on a die.

[one]
use {suit}-pip 0 54 0.8 0

[two]
use {suit}-pip -22 36 0.5 0
use {suit}-pip 22 76 0.5 0

[three]
use {suit}-pip 0 34 0.44 0
both use {suit}-pip 26 80 0.44 0

[four]
both use {suit}-pip 25 34 0.42 0
both use {suit}-pip 25 80 0.42 0

[five]
both use {suit}-pip 33 29 0.35 0
use {suit}-pip 0 57 0.35 0
both use {suit}-pip 33 85 0.35 0

[six]
both use {suit}-pip 37 32 0.34 0
use {suit}-pip 0 32 0.34 0
both use {suit}-pip 37 76 0.34 0
use {suit}-pip 0 76 0.34 0

# A die, 24 square, without its spots.
[die]
block 2 M0 -13 L9 -13 Q13 -13 13 -9 L13 9 Q13 13 9 13 L0 13 |
clear M0 -11 L8 -11 Q11 -11 11 -8 L11 8 Q11 11 8 11 L0 11 |

[die-two]
use die 0 0 1 0
fill O-5 -5 2.8 O5 5 2.8

[die-five]
use die 0 0 1 0
fill O-6 -6 2.4 O6 6 2.4 O6 -6 2.4 O-6 6 2.4 O0 0 2.4
