"""Do the ICCF's priors and cap matter?"""
