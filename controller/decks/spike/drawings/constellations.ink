# The numbers 1 to 10. Each is its suit's pips, joined by lines as on a star chart.

[star]
fill M0 -8 Q1 -1 6 0 Q1 1 0 8 |

[constellation-1]
pen 1.4 O0 88 51
around 24 0 88 pen 1.4 M0 -51 L0 -47
around 2 0 88 fill M0 -80 L5 -56 -5 -56
both use star 38 24 1 0
both use star 38 152 1 0
use {suit} 0 88 0.66 0

[constellation-2]
pen 1.4 O0 88 45
use star 38 26 1.2 0
use star -38 150 1.2 0
fill O46 44 1.6 O22 16 1.6 O-46 132 1.6 O-22 160 1.6
pen 2.4 M-20 48 L20 128
use {suit} -20 48 0.52 0
use {suit} 20 128 0.52 0

[constellation-3]
pen 1.4 O0 104 48
both use star 40 28 1.1 0
use star 0 102 1.2 0
both pen 2.4 M0 40 L28 130
use {suit} 0 40 0.44 0
both use {suit} 28 130 0.44 0

[constellation-4]
pen 1.4 O0 88 48
both use star 40 26 1 0
both use star 40 150 1 0
pen 2.4 M0 32 L32 88 0 144 |
use {suit} 0 32 0.39 0
both use {suit} 32 88 0.39 0
use {suit} 0 144 0.39 0

[constellation-5]
pen 1.4 O0 88 34
both use star 47 88 .9 0
pen 2.4 M0 36 L30 36 0 88 30 140 0 140 |
both use {suit} 30 36 0.37 0
use {suit} 0 88 0.37 0
both use {suit} 30 140 0.37 0

[constellation-6]
pen 1.4 O0 88 19
use star 0 88 1.6 0
both use star 42 24 .8 0
both use star 42 152 .8 0
pen 2.4 M0 28 L35 62 35 114 0 148 |
use {suit} 0 28 0.33 0
both use {suit} 35 62 0.33 0
both use {suit} 35 114 0.33 0
use {suit} 0 148 0.33 0

[constellation-7]
both use star 42 22 .8 0
both use star 42 154 .8 0
pen 2.4 M0 26 L37 57 37 119 0 150 | M0 26 L0 150 M-37 57 L37 119 M37 57 L-37 119
use {suit} 0 26 0.3 0
both use {suit} 37 57 0.3 0
use {suit} 0 88 0.3 0
both use {suit} 37 119 0.3 0
use {suit} 0 150 0.3 0

[constellation-8]
pen 1.4 O0 88 15 M0 50 L0 73 M0 103 L0 126
use star 0 88 1.3 0
pen 2.4 M0 28 L21 28 38 67 38 109 21 148 0 148 |
both use {suit} 21 28 0.28 0
both use {suit} 38 67 0.28 0
both use {suit} 38 109 0.28 0
both use {suit} 21 148 0.28 0

[constellation-9]
both use star 42 26 1 0
both use star 42 150 1 0
pen 2.4 M0 23 L22 55 40 88 22 121 0 153 | M-22 55 L22 121 M22 55 L-22 121
use {suit} 0 23 0.26 0
both use {suit} 22 55 0.26 0
use {suit} 0 88 0.26 0
both use {suit} 40 88 0.26 0
both use {suit} 22 121 0.26 0
use {suit} 0 153 0.26 0

[constellation-10]
pen 2.4 M0 23 L37 44 0 66 37 88 0 110 37 132 0 153 |
use {suit} 0 23 0.26 0
both use {suit} 37 44 0.26 0
use {suit} 0 66 0.26 0
both use {suit} 37 88 0.26 0
use {suit} 0 110 0.26 0
both use {suit} 37 132 0.26 0
use {suit} 0 153 0.26 0
