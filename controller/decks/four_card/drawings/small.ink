# Bolder signs for the small form, where 100 units are 35 pixels and a line needs six to show.

[staves-small]
use stout-stave 0 0 1.12 40

[stout-stave]
fill M0 -26 L5.5 -26 5.5 56 0 56 |
fill M0 -60 Q17 -46 15 -35 Q13 -25 0 -21 |
clear M0 -48 L6.5 -38 0 -30 |
both fill M4 6 Q6 -18 28 -22 Q29 2 4 6
both fill M4 32 Q6 12 24 8 Q25 29 4 32

[sabers-small]
both use stout-saber 1 1 1.06 42

[stout-saber]
block 3 M-6 24 C-4 0 -5 -28 -13 -58 C10 -42 17 -14 8 24 Z
fill M-16 22 L18 22 18 30 -16 30 Z
fill M-4 28 L6 28 6 46 -4 46 Z O1 48 7

[flasks-small]
fill M0 -50 L17 -50 17 -41 13 -41 13 -21 C30 -14 39 0 39 16 Q39 40 20 49 L0 49 |
clear M0 -40 L6 -40 6 -16 C22 -11 30 -2 32 11 Q15 1 0 10 Q-15 19 -32 11 C-30 -2 -22 -11 -6 -16 L-6 -40
clear O13 26 6.5 O-4 36 4.5

[coins-small]
fill O0 0 48
clear O0 0 41
fill O0 0 35
around 4 0 0 clear M0 -36 L10 -10 0 0 -10 -10
fill O0 0 6
