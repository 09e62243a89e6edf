# The small form, where 100 units are 35 pixels. As on the large cards, Blood's ground is black.

[small-card]
use small-cut-corners 0 0 1 0

[blood-ground]
fill M0 -54 L70 -54 70 70 0 70 |

[sand-small]
use sand-sign 0 1 1 0

[blood-small]
use blood-ground 0 0 1 0
use blood-pip 0 4 0.94 0

[sand-impostor-small]
use sand-sign 0 -23 0.54 0
use mask-sign 0 33 1.05 0

[blood-impostor-small]
use blood-ground 0 0 1 0
use blood-pip 0 -19 0.54 0
use white-mask 0 35 1.05 0

[white-mask]
clear M0 -12 Q22 -26 48 -28 Q52 16 26 20 Q10 20 0 8 |
both fill M10 0 Q22 -16 38 -10 Q32 10 10 0

[sand-sylop-small]
use sand-sign -24 -22 0.6 0
use mirror-sign 23 26 0.96 0

[blood-sylop-small]
use blood-ground 0 0 1 0
use blood-pip -29 -14 0.62 0
clear O23 26 29
fill M25 5 C52 7 52 45 25 47 Z
