name: {en: Vanguard, ru: Авангард}
commander: officer
platoons:
  - name: {en: Rifles, ru: Стрелковый}
    teams: [{type: rifles, count: 5}]
  - name: {en: Tanks, ru: Танковый}
    teams: [{type: medium_tank, count: 4}]
  - name: {en: Assault platoon, ru: Штурмовой}
    skill: veteran
    teams: [{type: assault, count: 4}]
