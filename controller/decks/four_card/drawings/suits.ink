# Each suit is 100 high about the origin. Its index stands beside a card's value, and its sign
# fills a square.

[coins]
block 3 O0 0 48
clear O0 0 41
fill O0 0 36
around 4 0 0 clear M0 -34 L9 -9 -9 -9
around 4 0 0 clear O16 -16 4.5
clear O0 0 13
fill O0 0 6.5

[flasks]
block 3 M0 -50 L8 -50 8 -42 15 -42 15 -34 11 -33 11 -17 C26 -12 36 0 36 16 Q36 38 18 47 L20 50 0 50 |
clear M0 -33 L5.5 -33 5.5 -12.5 C20 -9 29 0 30.5 12 Q15 2 0 11 Q-15 19 -30.5 12 C-29 0 -20 -9 -5.5 -12.5 L-5.5 -33
clear O12 23 5 O2 35 3.2
gouge 5 M-27 21 Q-25 35 -12 41
fill O-7 2 3.5

[sabers]
block 2 M-5 23 C-3 0 -3 -25 -13 -50 C6 -38 14 -14 6 23 Z
gouge 2.6 M-4 -37 Q6 -14 1 20
block 1.5 M-3.5 26 L4.5 26 4 43 -3 43 Z
fill M-17 30 Q-16 21 -6 22 L7 22 Q13 22 16 16 Q19 28 7 28 L-6 28 Q-13 27 -17 30
fill O0.5 45 5
pen 2.4 M10 27 Q17 41 3 45
clear O0.5 45 1.6

[staves]
block 2 M0 -30 L4 -30 3.6 42 5.5 44 5.5 50 0 50 |
both block 1 M4 -6 Q5 -22 18 -26 Q19 -10 4 -6
both block 1 M4 14 Q5 1 15 -2 Q16 11 4 14
both gouge 1.8 M6 -9 Q10 -17 15 -22
fill M0 -30 L4 -30 3.6 42 0 42 |
block 1 M0 -50 Q11 -42 10 -35 Q9 -28 0 -25 |
clear M0 -43 L4.5 -36 0 -30 |
chalk 1.6 M-4 26 L4 23 M-4 32 L4 29 M-4 38 L4 35

[coins-index]
use coins 0 0 0.35 0
[flasks-index]
use flasks 0 0 0.46 0
[sabers-index]
use sabers 0 0 0.62 0
[staves-index]
use staves 0 0 0.62 0

[coins-sign]
use coins 0 0 1 0
[flasks-sign]
use flasks 0 0 1 0
[sabers-sign]
both use sabers 2 2 1.02 44
[staves-sign]
use staves 0 0 1.25 45
