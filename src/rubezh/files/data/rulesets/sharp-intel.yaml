# The other reading of P5: intel makes a bombardment more accurate, not less.
name: sharp-intel
battle:
  bombardment: {blind_on: 4, aimed_on: 2}
