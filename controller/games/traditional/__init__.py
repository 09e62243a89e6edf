"""Traditional Sabacc: the game of the novels, played to 23 or −23."""
