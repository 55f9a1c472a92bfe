package controllers

var WithOwnWrites = withOwnWrites
