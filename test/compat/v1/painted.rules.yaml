version: 1
name: Field
generator: wfc
size: [ 8, 8 ]
connected: false
tiles:
  grass: { weight: 6 }
  rock: { form: wall, weight: 0.5 }
  enemy: { like: grass, marker: enemy, weight: 0.02, paint: { danger: 1 } }
paint:
  danger:
    rows: |
      6999996.
      99999995
      99999996
      99999995
      6999996.
      .56665..
      ........
      ........
pins:
  - { at: [ 5, 6 ], tile: rock }
  - { at: [ 6, 6 ], tile: rock }
# For the level editor: the seed, and the level as it was. Other readers skip this.
# seed 1 level eJzNUk2PgjAU_Ctmzu9AKSjbq9l_sDfjocJTWGtrSo0Swn_fAH4Qo543c-ibeX3NdNoWbguFTRonWSRYptssX8wTEGqrj3XpAlSLmrmAEoRzVYQSKiOUXO3KMJQ5G1NDrSISFA24rc94p3_CqxkxUe_VmrA1zvneyppw1mavN4ahVuI68lif8U7_hFcz0US9V2vCQfs9D85a7CtbQIFt8A0IF6iE0EAlHT2alyqMvcXQE92a4N0p9NeRc5ILkhnJL5KCYkki7dv8y3noH6rFji17HZyHighFVQdtcx7IkNHSnWwY6FH7KjTjtjG8iBC8zvc_J28ndGlcffLjGTVrw8V3b3VkPi-hoo5w4IPzTW8hVIb_x684Gp33VlqEkmdj7krOaaR90kqk12BmYlbZWaHtjj2UvMvxVM5uqpyqcdJ1XfcH-pXV7Q
