"""How often each verdict rule errs when the paper is right, and notices when it is wrong."""
