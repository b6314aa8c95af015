hex: {size: 3, terrain: 1, fortification: 1}
red:
  stance: attack
  infantry: 8
  armour: 4
  artillery: 2
  special_forces: 2
  engineers: 1
  bombers: 1
blue:
  stance: defend
  command: 1
  infantry: 7
  armour: 1
  artillery: 2
  air_defence: 1
  special_forces: 1
  engineers: 3
