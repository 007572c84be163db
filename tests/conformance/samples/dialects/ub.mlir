%poison = ub.poison : vector<4xi32>
