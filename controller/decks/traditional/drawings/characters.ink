# He steps off a cliff, with his eyes on the sun.
[idiot]
use idiot-sign 35 30 0.32 0
around 12 35 30 brush 2.5 M0 -17 L0 -23
fill M-60 146 L-2 146 2 152 -8 160 -10 168 -20 177 -60 177
gouge 2.5 M-50 156 L-16 154 M-54 167 L-28 165
pen 3 M8 76 L-44 42
block 1.5 M-40 46 Q-56 56 -53 68 Q-42 77 -31 67 Q-29 56 -40 46
clear O-46 62 2 O-38 66 2 O-39 57 2
pen 7 M-14 106 L-16 124 -22 142 -12 143 M-4 106 L16 112 26 130 35 124
pen 5.5 M0 70 L20 80 36 70
fill O39 68 4
block 1.5 M-20 62 L2 62 8 110 0 105 -4 114 -11 106 -18 114 -21 105 -29 109
clear M-9 80 L-3 90 -9 100 -15 90
chalk 8 M-16 68 L-20 80 -4 70
pen 5 M-16 68 L-20 80 -4 70
plate 2 M-18 44 Q-20 58 -7 60 Q3 59 4 49 L11 43 3 41 0 34
fill O-3 44 1.8
brush 2.2 M-9 50 Q-5 57 2 52
fill M-21 47 L3 33 Q-6 12 -24 14 Q-35 16 -37 26 Q-24 22 -21 47 O-38 29 4
pen 2 M18 158 Q23 153 27 160 Q31 153 36 158 M38 146 Q42 142 45 147 Q48 142 52 146

[queen]
use night 0 0 1 0
both gouge 4 M20 56 C42 70 22 100 56 118 M24 52 C50 60 36 86 58 94 M22 84 C30 106 22 120 46 140
clear M0 100 L8 100 Q8 122 16 126 L36 136 0 177 |
fill M0 130 Q10 130 15 124 L18 128 Q10 136 0 136 |
use dark-glint 0 148 2 0
block 1 M0 46 L22 52 22 80 Q20 104 0 114 |
clear M0 50 Q10 62 20 64 L20 80 Q18 102 0 111 |
both brush 2.5 M3 71 Q10 65 18 68
both brush 3.6 M3 77 Q10 84 18 75
both pen 1 M9 81 L8 85 M13 80 L14 84
brush 2 M-3.5 90 Q0 93 3.5 90
fill M0 98 L2.5 96.5 7.5 99 Q4 104 0 104 |
clear M0 8 L7 34 17 18 19 38 33 26 24 53 Q12 46 0 45 |
fill O0 35 4.5
clear O1.5 33.5 3.3
both use glint 42 20 1.1 0
both use glint 49 46 0.7 0
both use glint 42 160 1.2 0

# A lighthouse in a storm.
[endurance]
use night 0 0 1 0
both clear M13 38 L60 20 60 54 13 44
clear M0 12 L14 30 0 30 | M0 33 L9 33 9 49 0 49 | M0 52 L18 52 18 57 13 61 0 61 |
fill O0 41 4
clear M0 63 L12 63 21 150 0 150 |
fill M-12 82 L12 72 13 84 -13 94 M-15 110 L15 98 16 110 -16 122
fill M0 128 Q5 128 5 135 L5 148 0 148 |
gouge 2 M-44 62 L-50 82 M-30 66 L-36 86 M-38 90 L-43 106 M48 62 L42 82 M34 66 L28 86 M54 84 L49 100
both plate 2 M62 178 L62 122 Q52 106 36 112 Q26 117 28 128 Q36 120 42 128 Q46 146 20 152 L0 156 0 178
both brush 3 M44 117 Q62 140 36 158
block 1.5 M0 146 L20 146 30 160 36 178 0 178 |
gouge 2.5 M-16 152 L-22 170 M6 154 L14 172
both clear O24 110 2 O31 103 1.6

# Scales that weigh the sun against the moon.
[balance]
around 16 0 44 brush 2 M0 -20 L0 -38
fill M0 138 L10 146 10 152 24 158 24 164 40 164 40 170 60 170 60 177 0 177 |
fill M0 44 L3 44 3 84 7 92 3 100 5 146 0 146 |
block 2 M0 40 Q20 34 38 46 L44 42 44 52 36 52 Q20 44 0 50 |
block 2 O0 44 11
clear O0 44 6
fill O0 44 3
both pen 1.5 M37 52 L17 116 M37 52 L56 116
both fill M15 115 L58 115 Q54 132 36.5 132 Q19 132 15 115
both gouge 2.5 M22 120 Q36 130 51 120
fill O-37 102 11
clear O-32 98 9
plate 2 O37 102 6
around 8 37 102 fill M0 -13 L2.5 -7 -2.5 -7
chalk 1.5 M-24 164.5 L24 164.5

# A skull before an eclipse.
[demise]
use night 0 0 1 0
around 24 0 66 gouge 4 M0 -42 L0 -62
clear O0 66 47
fill O0 66 44
use bone 0 144 1 24
use bone 0 144 1 -24
use skull 0 78 1 0

[bone]
block 1.5 M0 -4 L42 -4 42 4 0 4 |
clear M0 -4 L42 -4 42 4 0 4 |
both clear O44 -4 6 O44 4 6

[skull]
plate 3 M0 -44 C24 -44 36 -26 33 -4 L30 4 33 14 21 22 20 38 Q12 48 0 48 |
both fill M5 -4 Q14 -14 26 -8 Q28 8 15 9 Q5 8 5 -4
fill M0 7 L6 20 0 18 |
pen 2 M-19 28 Q0 36 19 28
both pen 1.6 M0 26 L0 38 M6.5 25 L6.5 37 M13 24 L13 35
pen 1.6 M8 -43 L4 -33 11 -28 7 -19

# A winged hourglass.
[moderation]
both use feather 20 96 1 22
both use feather 20 96 0.85 36
both use feather 20 98 0.64 56
both use feather 20 100 0.56 82
clear M0 34 L30 34 30 150 0 150 |
plate 2.5 M0 44 L21 44 C23 76 4 82 3 92 C4 102 23 108 21 140 L0 140 |
fill M0 66 L15 62 Q10 76 1 87 L1 120 Q12 126 17 137 L0 137 |
both pen 3 M27 42 L27 142
fill M0 33 L32 33 32 43 0 43 | M0 141 L32 141 32 151 0 151 | M0 12 L6 22 3 26 16 31 0 31 |
both clear O0 38 2 O12 38 2 O24 38 2 O0 146 2 O12 146 2 O24 146 2
fill M0 154 L20 154 20 161 42 161 42 169 60 169 60 177 0 177 |

[feather]
block 1.5 M0 0 Q-12 -40 2 -84 Q14 -40 0 0
gouge 2 M0.5 -20 L1.5 -68

# A horned mask over flames.
[evil-one]
use night 0 0 1 0
both clear M60 177 L60 96 Q48 112 50 134 Q42 126 42 112 Q30 134 36 152 Q26 148 24 138 Q16 154 20 166 Q8 164 0 154 L0 177
both fill M52 177 Q56 160 50 146 Q48 160 42 166 L38 177
both clear M12 56 C34 46 40 30 32 8 C56 28 54 58 30 72
both pen 1.5 M24 48 L35 64 M33 40 L46 50 M36 30 L48 33
both clear M28 80 L50 68 40 92 28 100
block 1.5 M0 50 Q24 48 32 68 L30 102 16 128 0 152 |
clear M0 50 Q24 48 32 68 L30 102 16 128 0 152 |
fill M0 49 L14 49 0 70 |
both fill M3 82 L28 68 25 86 12 90
both clear O16 82 3
both brush 2.2 M4 86 L6 100 M28 92 L20 104
fill M0 103 L7 99 0 108 |
fill M0 113 Q12 113 23 103 Q16 126 0 129 |
both clear M7 112 L15 109 11 122
fill M0 134 L4 133 0 146 |

[star]
use night 0 0 1 0
around 5 0 66 gouge 3.5 M0 28 L0 56
around 5 0 66 gouge 2 M10 32 L16 50 M-10 32 L-16 50
around 5 0 66 plate 1 M0 -54 L13 -18 0 0 -13 -18 Z
around 5 0 66 fill M0 -44 L10 -18 0 -3
use glint -44 20 1 0
use glint 42 22 0.8 0
use glint -48 104 0.7 0
use glint 49 100 1 0
clear M-60 138 L-44 126 -30 136 -20 133 -8 139 14 139 34 128 44 134 60 124 60 141 -60 141
gouge 4 M-28 148 L28 148 M-20 156 L20 156 M-13 164 L13 164 M-7 171 L7 171

# Their signs, 100 square about the origin. The LED glyphs are the same signs.

[idiot-sign]
pen 9 M2 2 C-12 2 -12 -16 2 -16 C24 -16 26 20 0 21 C-36 22 -38 -34 0 -36 C50 -38 56 36 4 42

[queen-sign]
fill M0 -48 L14 -18 44 -38 36 6 0 6 |
pen 8 M-40 30 Q-20 14 0 30 Q20 46 40 30

[endurance-sign]
fill M0 -50 L14 -36 10 -36 10 -22 18 -22 12 -12 20 38 32 48 0 48 |
both fill M18 -32 L48 -44 48 -16
clear M-13 12 L13 0 14 10 -14 22

[balance-sign]
fill M0 -48 L5 -36 42 -36 42 -28 4 -28 4 34 24 46 0 46 |
both pen 4 M31 -30 L16 8 M31 -30 L46 8
both fill M12 6 L50 6 Q46 22 31 22 Q16 22 12 6

[demise-sign]
fill M0 -46 C36 -46 46 -16 36 14 L22 22 22 46 0 46 |
both clear O17 -4 11 M5 30 L10 30 10 47 5 47
clear M0 8 L6 21 0 21 |

[moderation-sign]
fill M0 -48 L34 -48 34 -39 0 -39 | M0 39 L34 39 34 48 0 48 |
both pen 6 M25 -42 Q26 -16 4 0 Q26 16 25 42
fill M0 -22 L20 -22 0 2 | M0 18 L20 40 0 40 |

[evil-one-sign]
fill M0 -16 L16 -18 Q34 -26 34 -50 Q54 -20 32 0 L26 24 0 50 |
both clear M5 10 L24 -2 20 14

[star-sign]
around 5 0 4 fill M0 -52 L13 -16 0 2 -13 -16
