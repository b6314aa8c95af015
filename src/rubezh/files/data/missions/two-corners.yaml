name: {en: Two corners, ru: Два угла}
brief:
  en: >-
    The front has come apart, and the companies find each other across a corner of it. Each starts
    in its own quarter of the table, and the two empty quarters hold what is worth having.
  ru: >-
    Фронт распался, и роты находят друг друга наискосок. Каждая начинает в своей четверти стола,
    а всё ценное лежит в двух пустых четвертях и между ними.
turns: 8
objectives:
  - {name: {en: Quarry, ru: Карьер}, placed_by: red, within: [[14, 32], [28, 32], [28, 42], [14, 42]]}
  - {name: {en: Cairn, ru: Курган}, at: [36, 24]}
  - {name: {en: Orchard, ru: Сад}, placed_by: blue, within: [[44, 6], [58, 6], [58, 16], [44, 16]]}
red: {company: mechanised, needs: 3, zone: [[0, 0], [36, 0], [36, 10], [22, 24], [0, 24]]}
blue: {company: militia, needs: 3, zone: [[72, 48], [36, 48], [36, 38], [50, 24], [72, 24]]}
terrain:
  - {kind: woods, outline: [[33, 16], [33, 18.5], [31, 21.5], [28, 22.5], [25, 22], [25, 19.5], [27, 16.5], [30, 15]]}
  - {kind: building, outline: [[14.5, 27], [19.5, 27], [19.5, 31], [14.5, 31]]}
  - {kind: woods, outline: [[47, 7], [45.5, 9.5], [43, 10.5], [40, 10], [38.5, 7], [40, 4], [43, 3], [46, 4]]}
  - {kind: rough, outline: [[13.5, 38], [11.5, 41], [8, 42.5], [4.5, 41], [3, 38], [4.5, 35], [8, 34.5], [12, 35]]}
  - {kind: impassable, outline: [[67.5, 18], [66, 19], [64, 20], [61.5, 19.5], [61, 18], [62, 17], [64, 16], [66, 16.5]]}
  - {kind: woods, outline: [[39, 32], [39, 29.5], [41, 26.5], [44, 25.5], [47, 26], [47, 28.5], [45, 31.5], [42, 33]]}
  - {kind: building, outline: [[57.5, 21], [52.5, 21], [52.5, 17], [57.5, 17]]}
  - {kind: woods, outline: [[25, 41], [26.5, 38.5], [29, 37.5], [32, 38], [33.5, 41], [32, 44], [29, 45], [26, 44]]}
  - {kind: rough, outline: [[58.5, 10], [60.5, 7], [64, 5.5], [67.5, 7], [69, 10], [67.5, 13], [64, 13.5], [60, 13]]}
  - {kind: impassable, outline: [[4.5, 30], [6, 29], [8, 28], [10.5, 28.5], [11, 30], [10, 31], [8, 32], [6, 31.5]]}
