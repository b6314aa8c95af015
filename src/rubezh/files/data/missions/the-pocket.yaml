name: {en: The pocket, ru: Котёл}
brief:
  en: >-
    Blue is cut off around a farm, and must last until nightfall. Red has no zone: its platoons
    close in from the west and the east by turns, in the order of its list.
  ru: >-
    Синие отрезаны на хуторе и должны продержаться до темноты. У красных нет зоны расстановки: их
    взводы по списку заходят поочерёдно с запада и с востока.
turns: 9
deploys_first: blue
at_limit: blue
objectives:
  - {name: {en: Farm, ru: Хутор}, at: [31, 27], holder: blue}
  - {name: {en: Pump, ru: Водокачка}, at: [41, 21], holder: blue}
red:
  company: militia
  needs: 1
  areas:
    - [[0, 4], [11, 4], [11, 44], [0, 44]]
    - [[62, 4], [72, 4], [72, 44], [62, 44]]
blue: {company: rifle, ambush: 1, zone: [[23, 11], [49, 11], [49, 37], [23, 37]]}
terrain:
  - {kind: building, outline: [[26.5, 19], [31.5, 19], [31.5, 23], [26.5, 23]]}
  - {kind: woods, outline: [[19.5, 33], [18, 36.5], [15, 37.5], [12.5, 36], [11, 33], [12, 29.5], [15, 27.5], [18, 29]]}
  - {kind: rough, outline: [[19.5, 13], [18.5, 15.5], [16, 17.5], [13.5, 15.5], [11.5, 13], [13.5, 10.5], [16, 8.5], [19, 10]]}
  - {kind: woods, outline: [[43.5, 9], [41, 11], [37, 11.5], [33, 10.5], [31, 9], [33, 7.5], [37, 6.5], [41.5, 7]]}
  - {kind: impassable, outline: [[25, 43], [24, 44.5], [22, 44.5], [20, 44], [19, 43], [20, 41.5], [22, 41], [24, 41.5]]}
  - {kind: building, outline: [[45.5, 29], [40.5, 29], [40.5, 25], [45.5, 25]]}
  - {kind: woods, outline: [[52.5, 15], [54, 11.5], [57, 10.5], [59.5, 12], [61, 15], [60, 18.5], [57, 20.5], [54, 19]]}
  - {kind: rough, outline: [[52.5, 35], [53.5, 32.5], [56, 30.5], [58.5, 32.5], [60.5, 35], [58.5, 37.5], [56, 39.5], [53, 38]]}
  - {kind: woods, outline: [[28.5, 39], [31, 37], [35, 36.5], [39, 37.5], [41, 39], [39, 40.5], [35, 41.5], [30.5, 41]]}
  - {kind: impassable, outline: [[47, 5], [48, 3.5], [50, 3.5], [52, 4], [53, 5], [52, 6.5], [50, 7], [48, 6.5]]}
  - {kind: earthworks, outline: [[45.5, 26], [48, 26], [48, 35], [45.5, 35]]}
