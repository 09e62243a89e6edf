# Each suit has a sign, 100 square about the origin, and a land along the foot of its cards.

[stave]
block 2 M0 -24 L4 -24 4 50 0 58 |
block 2 O0 -41 17
clear O0 -41 11
fill M0 -50 L6 -41 0 -32 |
block 1.5 M0 -24 L12 -24 12 -18 0 -14 |
both block 1.5 M5 2 Q6 -13 21 -13 Q20 1 5 2
fill M0 26 L7 26 7 31 0 31 | M0 35 L7 35 7 40 0 40 |

[saber]
block 2 M0 -60 L9 -44 7 20 0 20 |
gouge 3.5 M0 -48 L0 16
block 1.5 M0 19 L14 19 23 10 23 22 16 28 4 28 4 48 0 48 |
fill O0 52 7
clear O0 52 2.5

[staves-sign]
use stave 0 0 1 35

[sabers-sign]
use saber 0 0 1 35

[flasks-sign]
block 2 M0 -50 L9 -42 6 -36 15 -36 15 -30 8 -27 8 -18 Q30 -14 28 6 Q25 26 6 38 L6 42 17 46 17 50 0 50 |
both pen 4.5 M10 -25 Q38 -38 35 -16 Q34 -8 27 -4
clear M0 -11 Q21 -10 22 2 Q11 -4 0 2 |
clear M0 8 Q10 21 5 25 Q3 27 0 27 |

[coins-sign]
block 2 O0 0 45
clear O0 0 38
fill M0 -34 L29.5 -17 29.5 17 0 34 |
clear O0 0 17
fill M0 -9 L9 -9 9 9 0 9 |

[staves-index]
use stave 0 0 0.5 0

[sabers-index]
use saber 0 0 0.5 0

[flasks-index]
use flasks-sign 0 0 0.44 0

[coins-index]
use coins-sign 0 0 0.35 0

# As a figure of the court holds it.
[staves-held]
use stave 0 0 0.8 0

[sabers-held]
use saber 0 0 0.76 0

[flasks-held]
use flasks-sign 0 8 0.52 0

[coins-held]
use coins-sign 0 14 0.44 0

[fir]
block 1.5 M0 -40 L7 -26 4 -26 11 -14 6 -14 14 -2 2 -2 2 6 0 6 |

[staves-land]
both use fir 25 167 0.85 0
both use fir 47 166 1.1 0
use fir 0 168 1 0
fill M0 170 L60 170 60 177 0 177 |

[sabers-land]
fill M0 150 L20 160 42 126 60 150 60 177 0 177 |
both clear M42 131 L33 145 39 142 40 151 44 141
block 1.5 M0 132 L32 177 0 177 |
clear M0 137 L-12 154 -5 151 -4 162 2 149

[wave]
block 1.5 M-20 16 Q-12 -14 6 -14 Q16 -14 17 -5 Q6 -10 5 0 Q6 10 20 10 L20 16
gouge 2.5 M-12 10 Q-8 -6 3 -9

[flasks-land]
use wave -40 150 1 0
use wave 0 150 1 0
use wave 40 150 1 0
fill M0 160 L60 160 60 177 0 177 |
both chalk 2 M0 168 Q10 173 20 168 Q30 163 40 168 Q50 173 60 168

[coins-land]
fill M0 128 L2 136 Q14 138 14 152 L20 152 20 140 24 132 28 140 28 158 34 158 Q34 146 44 146 Q54 146 54 158 L60 158 60 177 0 177 |
both clear M0 160 Q5 160 5 166 L5 174 0 174 M22 144 L26 144 26 152 22 152 M41 160 L47 160 47 169 41 169
chalk 1.5 M-14 154 L14 154

# A numbered card is a ring over the suit's land, with as many moons as its number.
[ring]
use {suit}-land 0 0 1 0
fill O0 66 56
clear O0 66 38
use {suit}-sign 0 66 0.66 0

[moon]
clear O0 -47 6.5

[number-1]
use ring 0 0 1 0
around 1 0 66 use moon 0 0 1 0

[number-2]
use ring 0 0 1 0
around 2 0 66 use moon 0 0 1 0

[number-3]
use ring 0 0 1 0
around 3 0 66 use moon 0 0 1 0

[number-4]
use ring 0 0 1 0
around 4 0 66 use moon 0 0 1 0

[number-5]
use ring 0 0 1 0
around 5 0 66 use moon 0 0 1 0

[number-6]
use ring 0 0 1 0
around 6 0 66 use moon 0 0 1 0

[number-7]
use ring 0 0 1 0
around 7 0 66 use moon 0 0 1 0

[number-8]
use ring 0 0 1 0
around 8 0 66 use moon 0 0 1 0

[number-9]
use ring 0 0 1 0
around 9 0 66 use moon 0 0 1 0

[number-10]
use ring 0 0 1 0
around 10 0 66 use moon 0 0 1 0

[number-11]
use ring 0 0 1 0
around 11 0 66 use moon 0 0 1 0
