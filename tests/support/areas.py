"""A small invented list of admin areas."""

from tasks.lake import write_whole

PCODES = """Location,Admin Level,P-Code,Name,Parent P-Code
UGA,1,UG1,Nord-Kelo,UGA
UGA,1,UG2,Sorel,UGA
UGA,1,UG3,Équatana,UGA
UGA,2,UG101,Ban,UG1
UGA,2,UG102,Mirabou,UG1
UGA,2,UG103,Tessa,UG1
UGA,2,UG201,Sorel,UG2
UGA,2,UG202,Dumba,UG2
UGA,2,UG301,Tessa,UG3
UGA,1,UG4,Grand Cape Lomba,UGA
UGA,1,UG5,Region VI (Tirva),UGA
UGA,1,UG6,St. Orlan,UGA
KEN,1,KE1,Ban,KEN
KEN,1,KE2,Okoro,KEN
"""


def give_areas(lake):
    write_whole(lake.pcodes, PCODES.encode())
    return lake
