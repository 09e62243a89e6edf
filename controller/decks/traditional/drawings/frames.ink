# Cards with cut corners: white for the suits, black for the characters.

[cut-title-band]
fill M0 250 L62 250 62 282 50 294 0 294 |
chalk 1 M-62 252.5 L62 252.5

[day-frame]
use margin 0 0 1 0
pen 3 M0 3.5 L49 3.5 60.5 15 60.5 260 |
use cut-title-band 0 0 1 0
fill M0 73 L60 73 60 86 55 86 55 81 48 81 48 76 0 76 |
use {suit}-index 39 40 1 0

[night-frame]
use margin 0 0 1 0
fill M0 2 L50 2 62 14 62 260 58 260 58 87 53 87 53 81 46 81 46 75 0 75 |
use cut-title-band 0 0 1 0
chalk 1 M0 74.5 L46.5 74.5 46.5 80.5 53.5 80.5 53.5 86.5 58.5 86.5 58.5 249.5 0 249.5 |

[night]
fill M0 0 L60 0 60 177 0 177 |

[glint]
clear M0 -5 L1.3 -1.3 5 0 1.3 1.3 0 5 |

[dark-glint]
fill M0 -5 L1.3 -1.3 5 0 1.3 1.3 0 5 |
