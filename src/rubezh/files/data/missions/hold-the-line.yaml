name: {en: Hold the line, ru: Удержать рубеж}
brief:
  en: >-
    Blue guards a village with half a company, one platoon of it hidden. Red attacks in full
    strength, and must break in before the rest of Blue comes up.
  ru: >-
    Синие обороняют село половиной роты, один взвод спрятан в засаде. Красные атакуют всеми силами
    и должны прорваться, пока к синим не подошла помощь.
turns: 8
deploys_first: blue
at_limit: blue
objectives:
  - {name: {en: Chapel, ru: Часовня}, placed_by: blue, holder: blue, within: [[20, 30], [35, 30], [35, 40], [20, 40]]}
  - {name: {en: Granary, ru: Житница}, placed_by: red, holder: blue, within: [[37, 36], [52, 36], [52, 44], [37, 44]]}
red: {company: tank, needs: 1, zone: [[0, 0], [72, 0], [72, 8], [0, 8]]}
blue:
  company: rifle
  reserves: delayed
  ambush: 1
  zone: [[0, 26], [72, 26], [72, 48], [0, 48]]
  edge: [[0, 48], [72, 48]]
terrain:
  - {kind: building, outline: [[24.5, 30], [29.5, 30], [29.5, 34], [24.5, 34]]}
  - {kind: building, outline: [[34, 31.5], [38, 31.5], [38, 36.5], [34, 36.5]]}
  - {kind: building, outline: [[42.5, 33], [47.5, 33], [47.5, 37], [42.5, 37]]}
  - {kind: woods, outline: [[17, 32], [14.5, 33.5], [10.5, 33.5], [7.5, 31], [6.5, 28], [8.5, 25.5], [13.5, 26.5], [16, 29]]}
  - {kind: woods, outline: [[65, 29], [64.5, 32], [61.5, 35], [57, 35], [55, 33], [55.5, 30], [58.5, 27], [63, 27]]}
  - {kind: woods, outline: [[28.5, 16], [27, 18], [24, 18.5], [21, 18], [19, 16], [21, 14], [24, 13.5], [27.5, 14]]}
  - {kind: rough, outline: [[50.5, 21.5], [49.5, 24], [44, 23.5], [39, 22.5], [36.5, 20.5], [39.5, 18.5], [44.5, 17.5], [49, 19.5]]}
  - {kind: impassable, outline: [[65.5, 17], [64.5, 18.5], [62, 19], [59.5, 18.5], [58.5, 17], [59, 15], [62, 14.5], [65, 15.5]]}
  - {kind: rough, outline: [[10.5, 18], [9.5, 20], [7, 20.5], [4.5, 20], [3.5, 18], [4, 15.5], [7, 15.5], [9.5, 16]]}
