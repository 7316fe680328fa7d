# Writes how the imported model's textures are drawn, by the names of their materials.
extends SceneTree


func _initialize():
	var model = load("res://levelsmith/level.glb").instantiate()
	var materials = {}
	for node in model.find_children("*", "MeshInstance3D"):
		for surface in node.mesh.get_surface_count():
			var material = node.mesh.surface_get_material(surface)
			var image = material.albedo_texture.get_image()
			materials[material.resource_name] = {
				"is_blurred": material.texture_filter % 2 == 1,
				"is_compressed": image.is_compressed(),
				"has_mipmaps": image.has_mipmaps(),
			}
	model.free()
	var file = FileAccess.open("res://materials.json", FileAccess.WRITE)
	file.store_string(JSON.stringify(materials))
	quit()
