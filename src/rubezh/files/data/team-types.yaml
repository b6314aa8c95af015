# The standard teams that a company file can name. Range is in inches.
officer: {name: {en: Officer, ru: Офицер}, base: small, range: 8, rate: 1, punch: 2}
rifles: {name: {en: Rifles, ru: Стрелки}, range: 16, rate: 2, punch: 2}
assault: {name: {en: Assault team, ru: Штурмовики}, range: 8, rate: 3, punch: 3}
machine_gun: {name: {en: Machine gun, ru: Пулемёт}, range: 24, rate: 4, punch: 2}
tank_hunters: {name: {en: Tank hunters, ru: Бронебойщики}, base: small, range: 8, rate: 1, punch: 8}
marksman: {name: {en: Marksman, ru: Снайпер}, base: small, range: 24, rate: 1, punch: 1}
light_gun: {name: {en: Light gun, ru: Лёгкое орудие}, kind: gun, range: 24, rate: 2, punch: 7}
heavy_gun: {name: {en: Heavy gun, ru: Тяжёлое орудие}, kind: gun, base: large, range: 32, rate: 2, punch: 9}
light_tank: {name: {en: Light tank, ru: Лёгкий танк}, kind: tank, range: 20, rate: 2, punch: 6, armour: 3}
medium_tank: {name: {en: Medium tank, ru: Средний танк}, kind: tank, range: 28, rate: 2, punch: 7, armour: 4}
heavy_tank: {name: {en: Heavy tank, ru: Тяжёлый танк}, kind: tank, range: 32, rate: 2, punch: 9, armour: 6}
lorry: {name: {en: Lorry, ru: Грузовик}, kind: transport}
carrier: {name: {en: Armoured carrier, ru: Бронетранспортёр}, kind: transport, range: 16, rate: 2, punch: 2, armour: 1, seats: 3}
