# DecE2S as published: `dece2s_joint` fine-tunes the encoder on both texts at once. It needs a GPU.
capsule: {count: 10, layers: 3, iterations: 3}
joint: {systems: [dece2s_joint]}
