"""What lies under the lowest floor: the burial chamber, the cavern, the river and the vault."""
