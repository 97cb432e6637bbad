package limits

// Instances is the most that one scale group may have, with those around it multiplied in.
const Instances = 100_000
