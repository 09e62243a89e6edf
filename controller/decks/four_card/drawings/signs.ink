# The characters' signs, 100 square about the origin. The LED glyphs are the same signs.

[idiot-sign]
fill M0 -34 Q12 -20 12 -4 C22 -26 44 -22 44 6 Q30 -6 28 26 L0 26 |
both fill O43 14 7
fill O0 -41 7 M0 31 L30 31 30 43 0 43 |

[rancor-sign]
fill M0 -44 Q34 -44 48 -22 L36 12 26 -22 18 -2 9 -24 0 -6 |
fill M0 46 Q34 46 48 20 L45 4 34 28 23 8 16 31 8 16 0 32 |

[jedi-knight-sign]
fill M0 -48 Q20 -38 40 -40 C42 0 32 32 0 50 |
clear M0 -34 L5 -30 5 -20 20 -20 20 -12 5 -12 5 24 0 36 |

[jedi-master-sign]
around 4 0 0 fill M0 -50 L11 -11 -11 -11
around 4 0 0 fill M30 -30 L15 -7 7 -15
pen 6 O0 0 12

[dark-jedi-sign]
fill O0 0 46
clear O18 -8 38

[sith-lord-sign]
fill M4 -48 L36 -48 10 -12 36 -12 -28 50 -8 8 -34 8

[smuggler-sign]
fill M-38 -26 L20 -26 20 -22 40 -22 42 -30 46 -30 48 -10 20 -10 14 -4 -14 -4 -24 36 -48 36 -36 -4 -46 -14
pen 5 M4 -6 Q4 14 -18 10
chalk 4 M-26 -16 L8 -16

[bounty-hunter-sign]
pen 8 O0 0 34
around 4 0 0 pen 8 M0 -46 L0 -20
fill O0 0 7
