# DecE2S as published: `dece2s_joint` fine-tunes the encoder on both texts at once. It needs a GPU.
capsule: {count: 10, layers: 3, iterations: 3}
# Two wrong glosses a use are what the studies have run, at a third of the cost. The paper's is null.
joint: {systems: [dece2s_joint], wrong_glosses: 2}
