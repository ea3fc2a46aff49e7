features: []
